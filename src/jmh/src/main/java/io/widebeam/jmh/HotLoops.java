package io.widebeam.jmh;

import io.widebeam.batch.Batch;
import io.widebeam.delimited.DelimitedInput;
import io.widebeam.extract.Extract;
import io.widebeam.extract.InputFiles;
import io.widebeam.fixed.FixedLengthInput;
import io.widebeam.format.BatchReader;
import io.widebeam.format.BatchWriter;
import io.widebeam.format.InputFormat;
import io.widebeam.format.OutputFormat;
import io.widebeam.format.Source;
import io.widebeam.format.VerbatimFormat;
import io.widebeam.load.OutputFormats;
import io.widebeam.logs.KeyFinder;
import io.widebeam.mock.MockSource;
import io.widebeam.order.EncodedKeys;
import io.widebeam.order.RecordOrder;
import io.widebeam.order.SortKey;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.FileSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Nanoseconds a record of the loops that the jobs spend their time in. All but mock include
 * reading.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(HotLoops.RECORDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class HotLoops {
  static final int RECORDS = 200_000;

  private final FileSchema schema = Extract.schema("../bench/ledger.schema.json");
  private final Source mock = new MockSource(schema, RECORDS, 1);
  private final Source fixed =
      store(new VerbatimFormat(mock.rawForm().orElseThrow(), true), new FixedLengthInput(schema));
  private final Source delimited = store(OutputFormats.named("csv"), DelimitedInput.TEXT);

  /** Takes the batches of a source. */
  private interface Sink {
    void take(Batch batch) throws IOException;
  }

  @Benchmark
  public void mock(Blackhole hole) throws IOException {
    read(mock, hole::consume);
  }

  @Benchmark
  public void decodeFixedLength(Blackhole hole) throws IOException {
    read(fixed, hole::consume);
  }

  @Benchmark
  public void splitDelimited(Blackhole hole) throws IOException {
    read(delimited, hole::consume);
  }

  @Benchmark
  public void writeParquet() throws IOException {
    write(fixed, OutputFormats.PARQUET, OutputStream.nullOutputStream());
  }

  @Benchmark
  public void encodeKeys(Blackhole hole) throws IOException {
    EncodedKeys keys =
        new EncodedKeys(
            RecordOrder.of(schema.columns(), SortKey.parse("city,amount:desc"), DecimalMark.POINT));
    read(
        fixed,
        batch -> {
          keys.clear();
          hole.consume(keys.add(batch));
        });
  }

  @Benchmark
  public void findPattern(Blackhole hole) throws IOException {
    KeyFinder finder = new KeyFinder(Pattern.compile(",true,(\\d+)\\."));
    read(
        delimited,
        batch -> finder.find(batch.raw, batch.size(), (row, from, to) -> hole.consume(to)));
  }

  private Source store(OutputFormat format, InputFormat input) {
    try {
      Path file = Files.createTempFile("hot-loops", format.extension());
      file.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(file)) {
        write(mock, format, out);
      }
      return input
          .bind(List.copyOf(InputFiles.find(List.of(file.toString()))), note -> {})
          .sources()
          .get(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Source source, OutputFormat format, OutputStream out) throws IOException {
    out.write(format.header(schema.columns()));
    BatchWriter writer = format.open(schema.columns(), out);
    read(source, writer::write);
    writer.finish();
  }

  private static void read(Source source, Sink sink) throws IOException {
    try (BatchReader reader = source.open(source.split(0, Long.MAX_VALUE).get(0))) {
      for (Batch batch; (batch = reader.next()) != null; ) {
        sink.take(batch);
      }
    }
  }
}
