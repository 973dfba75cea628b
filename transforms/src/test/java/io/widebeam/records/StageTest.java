package io.widebeam.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Impulse;
import org.junit.jupiter.api.Test;

class StageTest {
  private static final AtomicInteger MADE = new AtomicInteger();

  private record Counted() implements Stage.FlatMapper<byte[], Integer> {
    Counted {
      MADE.incrementAndGet();
    }

    @Override
    public void apply(byte[] input, Stage.Output<Integer> out) {}
  }

  @Test
  void preloadingDeserializesAFunctionOnce() {
    Pipeline pipeline = Pipeline.create();
    Stage.of(pipeline.apply(Impulse.create())).then("Count", new Counted()).build();
    MADE.set(0);
    Stage.preloadingOf(pipeline).run();
    assertThat(MADE).hasValue(1);
  }
}
