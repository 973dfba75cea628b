package io.widebeam.load;

import static io.widebeam.Fixtures.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.widebeam.Fixtures;
import io.widebeam.PipelineExtension;
import io.widebeam.delimited.DelimitedFormat;
import io.widebeam.extract.Extract;
import io.widebeam.extract.InputFiles;
import io.widebeam.fault.RunFailedException;
import io.widebeam.records.Records;
import io.widebeam.records.Run;
import io.widebeam.records.Scan;
import io.widebeam.schema.Column;
import io.widebeam.schema.Columns;
import io.widebeam.schema.DataType;
import io.widebeam.storage.FileTarget;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Does what a runner does after losing a worker: runs every task twice, and the commit twice. */
@ExtendWith(PipelineExtension.class)
class RetryTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"out.csv, 2", "out.csv, 100", "out/, 2"})
  void aRepeatedCommitChangesNothing(String output, long segmentSize, TestPipeline pipeline)
      throws IOException {
    String path = folder + "/" + output;
    Destination destination =
        output.endsWith("/")
            ? FolderDestination.of(path, WriteMode.KEEP)
            : new FileDestination(FileTarget.of(path, false));
    Scratch scratch = destination.newScratch();
    Records records = threeRecords(pipeline, segmentSize);
    Layout layout = new Layout(DelimitedFormat.CSV, records.columns());
    Scan<Parts> afterALostAttempt =
        batches -> {
          scratch.volume().write(scratch.newPath(), "n\n9\n".getBytes(UTF_8));
          return destination.writer(layout).run(batches);
        };
    new Run(records, scratch)
        .commit(
            "Write",
            afterALostAttempt,
            (counts, written) -> {
              destination.publish(written, layout, scratch);
              destination.publish(written, layout, scratch);
              scratch.remove();
              return destination.publish(written, layout, scratch).partitions().size();
            });
    pipeline.run();

    List<String> lines = new ArrayList<>();
    for (StoredFile file : InputFiles.find(List.of(path))) {
      Files.readAllLines(Path.of(file.path())).stream().skip(1).forEach(lines::add);
    }
    assertThat(lines).containsExactly("1", "2", "3");
    assertThat(Fixtures.list(folder)).containsExactly("in", output.replace("/", ""));
  }

  @Test
  void aFileIsTheOneThatItsFirstTaskStarted(TestPipeline pipeline) throws IOException {
    String path = folder + "/out.csv";
    Destination destination = new FileDestination(FileTarget.of(path, false));
    Scratch scratch = destination.newScratch();
    Records records = threeRecords(pipeline, 2);
    Layout layout = new Layout(DelimitedFormat.CSV, records.columns());

    PCollection<Boolean> renamed =
        new Run(records, scratch)
            .commit(
                "Write",
                destination.writer(layout),
                (counts, written) -> {
                  destination.publish(written, layout, scratch);
                  return !scratch.volume().exists(written.get(0).list().get(0).path());
                });
    PAssert.that(renamed).containsInAnyOrder(true);
    pipeline.run();

    assertThat(Path.of(path)).hasContent("n\n1\n2\n3\n");
  }

  @Test
  void aCommitThatFailsLeavesNoCopyInTheWayOfTheNext() throws IOException {
    Path path = Files.writeString(folder.resolve("out.csv"), "in the way");
    Destination destination = new FileDestination(FileTarget.of(path.toString(), false));
    Scratch scratch = destination.newScratch();
    scratch.prepare(true);
    Layout layout =
        new Layout(DelimitedFormat.CSV, Columns.of(new Column("n", DataType.TEXT, false)));
    List<Parts> written = List.of(new Parts(List.of(), 0));

    assertThatThrownBy(() -> destination.publish(written, layout, scratch))
        .hasMessageContaining("appeared while this job ran");
    assertThat(Fixtures.list(Path.of(scratch.location()))).containsExactly("alive", "publishing");

    Files.delete(path);
    destination.publish(written, layout, scratch);
    assertThat(path).hasContent("n\n");
  }

  @Test
  void aNewerRunTakesOver() throws IOException {
    Scratch older = Scratch.beside(folder + "/out.csv");
    older.prepare(true);
    Scratch.beside(folder + "/out.csv").prepare(true);

    assertThatThrownBy(older::verify)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("another run");
    assertThat(Fixtures.list(folder)).hasSize(1);
  }

  @Test
  void theScratchOfARunOnAClusterOutlivesItsClient() throws IOException {
    Path dead = Files.createDirectory(folder.resolve(Scratch.PREFIX + "pid999999999-a"));
    Path old = Files.createDirectory(folder.resolve(Scratch.PREFIX + "day1-a"));
    Scratch detached = Scratch.in(folder.toString(), false);
    detached.prepare(false);

    Scratch.in(folder.toString(), true).prepare(true);

    assertThat(detached.isThere()).isTrue();
    assertThat(detached.location()).doesNotContain("-pid");
    assertThat(List.of(dead, old)).noneMatch(Files::exists);
  }

  private Records threeRecords(TestPipeline pipeline, long segmentSize) throws IOException {
    return pipeline.apply(
        Extract.fixedLength(Fixtures.schema("", column("n", 0, 1, "Int32")))
            .from(Files.writeString(folder.resolve("in"), "1\n2\n3\n").toString())
            .withSegmentSize(segmentSize));
  }
}
