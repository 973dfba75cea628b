package io.widebeam.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.widebeam.Fixtures;
import io.widebeam.extract.Extract;
import io.widebeam.load.Load;
import io.widebeam.merge.Merge;
import io.widebeam.transform.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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

  private static final Queue<String> SEEN = new ConcurrentLinkedQueue<>();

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

  @Test
  void aFunctionSeesOnlyTrueRecords() throws IOException {
    Pipeline pipeline = Pipeline.create();
    Records records = pipeline.apply(extract("id,note\n7,\"" + DECOY + "\"\n8,x\n"));

    records
        .apply(
            Transform.with(
                records.rowSchema(),
                row -> {
                  SEEN.add(row.getString("id"));
                  return row;
                }))
        .apply(Load.file(folder.resolve("out.csv").toString()));
    pipeline.run();

    assertThat(SEEN).containsExactlyInAnyOrder("7", "8");
  }

  @Test
  void aLaterPassAndTheRejectsGetOnlyTrueRecords() throws IOException {
    String field = "7,\"" + "0,decoy\nshort\n".repeat(20_000) + "\"\n";
    Path rejects = folder.resolve("bad.jsonl");
    Pipeline pipeline = Pipeline.create();

    pipeline
        .apply(
            extract("id,note\n" + field + records(9) + "bad\n" + records(2))
                .withRejects(Rejects.to(rejects.toString())))
        .apply(Merge.sorting("id"))
        .apply(Load.file(folder.resolve("out.csv").toString()));
    pipeline.run();

    assertThat(folder.resolve("out.csv")).hasContent("id,note\n" + records(2) + field + records(9));
    assertThat(Files.readAllLines(rejects)).singleElement().asString().contains("50003");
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
