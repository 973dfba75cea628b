package io.widebeam.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.widebeam.fault.RunFailedException;
import org.junit.jupiter.api.Test;

class DeepStackTest {
  @Test
  void aGroupThatRepeatsPastTheLimitFailsWithARemedyThatWorks() {
    String text = "a".repeat(16_000_000);

    assertThatThrownBy(() -> DeepStack.call(() -> text.matches("(a|bc)*")))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("*+");
    assertThat(DeepStack.call(() -> text.matches("(a|bc)*+"))).isTrue();
  }
}
