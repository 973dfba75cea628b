package io.widebeam.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.widebeam.Fixtures;
import io.widebeam.extract.Extract;
import io.widebeam.load.Load;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A task guesses where its first delimited record starts. A wrong guess must leave no trace. */
class GuessedStartTest {
  private static final int SEGMENT_SIZE = 50_000;

  /** Deep inside this field nothing shows that it is quoted, and its lines look like records. */
  private static final String DECOY = "0,decoy\n".repeat(40_000);

  @TempDir Path folder;

  @Test
  void linesInsideALongFieldAreNoRecords() throws IOException {
    String csv = "id,note\n" + records(1) + "7,\"" + DECOY + "\"\n" + records(2);
    Pipeline pipeline = Pipeline.create();

    pipeline.apply(extract(csv)).apply(Load.file(folder.resolve("out.csv").toString()));
    pipeline.run();

    assertThat(folder.resolve("out.csv")).hasContent(csv);
    assertThat(Fixtures.list(folder)).containsExactly("in.csv", "out.csv");
  }

  @Test
  void whatOnlyAWrongGuessSeesIsNeitherRejectedNorAFailure() throws IOException {
    String csv = "id,note\n7,\"" + "too,many,fields\n".repeat(30_000) + "\"\n" + records(2);
    Pipeline pipeline = Pipeline.create();

    pipeline.apply(extract(csv)).apply(Load.file(folder.resolve("out.csv").toString()));
    pipeline.run();

    assertThat(folder.resolve("out.csv")).hasContent(csv);
  }

  @Test
  void aTrueFaultAfterAWrongGuessHasItsLine() throws IOException {
    String csv = "id,note\n7,\"" + DECOY + "\"\n" + records(2) + "short\n" + records(3);
    Pipeline pipeline = Pipeline.create();

    pipeline.apply(extract(csv)).apply(Load.file(folder.resolve("out.csv").toString()));

    assertThatThrownBy(pipeline::run).hasMessageContaining("line 50003");
    assertThat(Fixtures.list(folder)).containsExactly("in.csv");
  }

  @Test
  void rowsComeOnlyFromTrueRecords() throws IOException {
    Pipeline pipeline = Pipeline.create();

    PAssert.that(
            pipeline
                .apply(extract("id,note\n7,\"" + DECOY + "\"\n8,x\n"))
                .apply(Records.toRows())
                .apply(MapElements.into(TypeDescriptors.strings()).via(row -> row.getString("id"))))
        .containsInAnyOrder("7", "8");
    pipeline.run();
  }

  private Extract extract(String csv) throws IOException {
    return Extract.delimited()
        .from(Files.writeString(folder.resolve("in.csv"), csv).toString())
        .withSegmentSize(SEGMENT_SIZE);
  }

  private static String records(int id) {
    return (id + ",plain\n").repeat(10_000);
  }
}
