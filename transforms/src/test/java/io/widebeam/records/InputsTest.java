package io.widebeam.records;

import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.Fixtures;
import io.widebeam.format.Source;
import io.widebeam.mock.MockSource;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.CrashingRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputsTest {
  @ParameterizedTest
  @CsvSource({"1, 32", "100, 408", "10000, 8192"})
  void aClusterGetsTasksByTheSizeOfTheInput(long gibibytes, int tasks) {
    Source source =
        new MockSource(
            Fixtures.schema("", Fixtures.column("id", 0, 16, "Int64")), gibibytes << 26, 0);
    PipelineOptions options = PipelineOptionsFactory.create();
    options.setRunner(CrashingRunner.class);
    Inputs inputs =
        new Inputs(List.of(source), Set.of(), Provenance.NONE, 0, null)
            .sizedFor(Pipeline.create(options));
    assertThat(Math.round((double) source.size() / inputs.segmentSize())).isEqualTo(tasks);
  }
}
