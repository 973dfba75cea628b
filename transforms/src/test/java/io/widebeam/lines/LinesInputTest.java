package io.widebeam.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.widebeam.Fixtures;
import io.widebeam.format.InputFile;
import io.widebeam.schema.FileSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesInputTest {
  private static final LinesInput LINES = new LinesInput("UTF-8", 0);
  private static final List<String> ODD_ENDS = List.of("\r", "\r\n", "\n\n", "\n\r", "\r\r\n");

  private final Random random = new Random(3);

  @TempDir Path folder;

  @Test
  void everySplitPointGivesTheLinesOfAString() throws IOException {
    for (int trial = 0; trial < 100; trial++) {
      String text = text(8, 5, 4);
      assertThat(Fixtures.readAtEverySplitPoint(LINES, file(text)))
          .isEqualTo(text.lines().toList());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {70_001, Long.MAX_VALUE})
  void oddLineEndsMayComeAnywhereInBatchesAndWindows(long segmentSize) throws IOException {
    String text = text(20_000, 20, 1500) + text(4000, 400, 1500) + text(4000, 20, 2);
    assertThat(Fixtures.read(LINES, file(text), segmentSize)).isEqualTo(text.lines().toList());
  }

  @Test
  void aBadLineKeepsItsNumberAfterManyPlainOnes() throws IOException {
    byte[] text = ("plain\n".repeat(70_000) + "?\n" + "plain\n".repeat(9)).getBytes(UTF_8);
    text[6 * 70_000] = (byte) 0xff;
    assertThat(Fixtures.read(LINES, Fixtures.file(folder, "in.txt", text), 300_000).get(70_000))
        .startsWith("line 70001,");
  }

  @Test
  void aLineJustOverTheLimitIsDamageThoughItEndsPlainly() throws IOException {
    InputFile file = file("short\n" + "x".repeat(FileSchema.MAX_RECORD + 1) + "\nshort".repeat(9));
    assertThatThrownBy(() -> Fixtures.read(LINES, file, Long.MAX_VALUE))
        .hasMessageContaining("longer than 16 MiB");
  }

  /** Lines of which one in {@code rarity} does not end with a single line feed. */
  private String text(int lines, int longest, int rarity) {
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < lines; line++) {
      text.append(line).append("x".repeat(random.nextInt(longest)));
      text.append(
          random.nextInt(rarity) > 0 ? "\n" : ODD_ENDS.get(random.nextInt(ODD_ENDS.size())));
    }
    return text + (random.nextBoolean() ? "last" : "");
  }

  private InputFile file(String text) throws IOException {
    return Fixtures.file(folder, "in.txt", text.getBytes(UTF_8));
  }
}
