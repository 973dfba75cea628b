package io.widebeam;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.batch.Batch;
import io.widebeam.batch.Flaw;
import io.widebeam.batch.Origin;
import io.widebeam.extract.InputFiles;
import io.widebeam.format.BatchReader;
import io.widebeam.format.InputFile;
import io.widebeam.format.InputFormat;
import io.widebeam.format.Segment;
import io.widebeam.format.Source;
import io.widebeam.schema.Columns;
import io.widebeam.schema.FileSchema;
import io.widebeam.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small inputs, and reading them without a runner. */
public final class Fixtures {

  private Fixtures() {}

  /** A schema from JSON in which single quotes stand for double ones. */
  public static FileSchema schema(String topKeys, String... columns) {
    String json = "{'name':'t'," + topKeys + "'columns':[" + String.join(",", columns) + "]}";
    return FileSchema.parse(json.replace('\'', '"').getBytes(UTF_8), "schema.json");
  }

  /** A nullable column. */
  public static String column(
      String name, int offset, int length, String dtype, String... moreKeys) {
    return "{'name':'"
        + name
        + "','offset':"
        + offset
        + ",'length':"
        + length
        + ",'dtype':'"
        + dtype
        + "','is_nullable':true"
        + Stream.of(moreKeys).map(key -> "," + key).collect(joining())
        + "}";
  }

  public static InputFile file(Path folder, String name, byte[] content) throws IOException {
    return InputFiles.find(List.of(Files.write(folder.resolve(name), content).toString())).get(0);
  }

  /** Each record as its values joined by bars, or as "line N, column: reason" if it is bad. */
  public static List<String> read(InputFormat format, InputFile file, long segmentSize)
      throws IOException {
    InputFormat.Binding binding = format.bind(List.of(file), note -> {});
    Source source = binding.sources().get(0);
    List<Segment> segments = source.split(0, segmentSize);
    if (segments.size() > 1 && source.survey().isPresent()) {
      List<long[]> summaries = new ArrayList<>();
      for (Segment segment : segments) {
        summaries.add(source.survey().get().summarize(segment));
      }
      segments = source.survey().get().align(segments, summaries);
    }
    List<String> records = new ArrayList<>();
    long lines = source.linesBefore();
    long lastEnd = -1;
    for (Segment segment : segments) {

      try (BatchReader reader =
          source.open(segment.isRough() ? segment.startingAt(lastEnd) : segment)) {
        for (Batch batch; (batch = reader.next()) != null; ) {
          for (int row = 0; row < batch.size(); row++) {
            records.add(describe(batch, row, binding.columns(), lines));
          }
        }
        lines += reader.lines();
        lastEnd = reader.offset();
      }
    }
    return records;
  }

  /** As {@link #read}, and checks that every segment size gives the same. */
  public static List<String> readAtEverySplitPoint(InputFormat format, InputFile file)
      throws IOException {
    List<String> whole = read(format, file, Long.MAX_VALUE);
    for (int size = 1; size < file.size(); size++) {
      assertThat(read(format, file, size)).as("segments of %d", size).isEqualTo(whole);
    }
    return whole;
  }

  /** The names in a folder, hidden ones too. */
  public static List<String> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static String describe(Batch batch, int row, Columns columns, long linesBefore) {
    Flaw flaw = batch.flaw(row);
    if (flaw != null) {
      return "line "
          + (linesBefore + Origin.line(batch.origins[row]))
          + ", "
          + flaw.column()
          + ": "
          + flaw.reason();
    }
    return IntStream.range(0, columns.size())
        .mapToObj(i -> String.valueOf(Values.get(columns.get(i).type(), batch.vector(i), row)))
        .collect(joining("|"));
  }
}
