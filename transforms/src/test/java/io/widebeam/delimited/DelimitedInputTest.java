package io.widebeam.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.widebeam.Fixtures;
import io.widebeam.format.InputFile;
import io.widebeam.format.Segment;
import io.widebeam.format.Source;
import io.widebeam.schema.FileSchema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedInputTest {
  @TempDir Path folder;

  @Test
  void everySplitPointGivesWhatFastCsvReads() throws IOException {
    Random random = new Random(4);
    for (int trial = 0; trial < 80; trial++) {
      String csv = table(random, 5);
      assertThat(read(DelimitedInput.TEXT.withSeparator(','), csv.getBytes(UTF_8)))
          .map(row -> row.replace("null", ""))
          .isEqualTo(readWithFastCsv(csv));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {70_001, Long.MAX_VALUE})
  void quotesSpanBlocksBatchesAndWindows(long segmentSize) throws IOException {
    String csv = table(new Random(9), 40_000);
    assertThat(
            Fixtures.read(
                DelimitedInput.TEXT.withSeparator(','),
                Fixtures.file(folder, "in.csv", csv.getBytes(UTF_8)),
                segmentSize))
        .map(row -> row.replace("null", ""))
        .isEqualTo(readWithFastCsv(csv));
  }

  @ParameterizedTest
  @ValueSource(longs = {70_001, Long.MAX_VALUE})
  void emptyRowsAmongPlainOnesArePassedOverButCountAsLines(long segmentSize) throws IOException {
    Random random = new Random(8);
    StringBuilder csv = new StringBuilder("a,b\n");
    List<String> expected = new ArrayList<>();
    int line = 2;
    for (; line < 50_000; line++) {
      if (random.nextInt(900) == 0) {
        csv.append(pick(random, List.of(",\n", " \t\n", "\n", ",,,\r\n")));
      } else {
        csv.append(line).append(",x\n");
        expected.add(line + "|x");
      }
    }
    csv.append("too,many,fields\n").append("last,x\n".repeat(3));
    List<String> rows =
        Fixtures.read(
            DelimitedInput.TEXT.withSeparator(','),
            Fixtures.file(folder, "in.csv", csv.toString().getBytes(UTF_8)),
            segmentSize);
    assertThat(rows.subList(0, rows.size() - 4)).isEqualTo(expected);
    assertThat(rows.get(expected.size())).startsWith("line " + line + ",");
  }

  @Test
  void brokenFilesReadTheSameAtEverySplitPoint() throws IOException {
    Random random = new Random(5);
    for (int trial = 0; trial < 150; trial++) {
      String body =
          Stream.generate(() -> pick(random, List.of("\"", "\"", ",", "x", "\n", "\r")))
              .limit(24)
              .collect(joining());
      assertThat(
              read(
                  DelimitedInput.TEXT.withSeparator(',').withSkipLines(0),
                  ("a,b\n1,2\n" + body).getBytes(UTF_8)))
          .startsWith("1|2");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tree,note\noak,old\nélm,\n",
        "\ufefftree;note\r\noak;old\r\nélm;",
        "tree\tnote\r\r\noak\told\r\r\nélm\t\r\r\n",
        "\"tree\"|\" note \"\r\"oak\"|\"old\"\r|\r\"élm\"|\r\u001a",
        "sep=;\ntree;note\noak;old\nélm;\n",
        "Trees, 2026; all\n\ntree\tnote\noak\told\n \nélm\t\n",
        "Trees,\n,\ntree,note\noak,old\nélm,\n",
        "Trees\ntree,note\noak,old\nélm,\n"
      })
  void filesAsPeopleSaveThem(String content) throws IOException {
    assertThat(read(DelimitedInput.TEXT, content.getBytes(UTF_8)))
        .containsExactly("oak|old", "élm|null");
    assertThat(names(content)).containsExactly("tree", "note");
  }

  @Test
  void aHeaderIsNotTakenForATitle() throws IOException {
    assertThat(names("id,\n1,x\n2,y\n")).containsExactly("id", "column_2");
    assertThat(names("a,b\nx,y,z\nu,v,w\n")).containsExactly("a", "b");
    assertThat(names("price\n2,5\n3,1\n")).containsExactly("price");
    assertThat(names(",n,n\n0,x,y\n")).containsExactly("column_1", "n", "n_2");
    assertThatThrownBy(() -> names("a;b,c\n1;2,3\n")).hasMessageContaining("--delimiter");
  }

  @Test
  void badRecordsAreNamedAndReadingGoesOn() throws IOException {
    assertThat(
            read(
                DelimitedInput.TEXT,
                "a,b\n\"1\n1\",x\n2\n3,\"y\"z\n4,é\n5,\"open\n6,\"\"\n".getBytes(ISO_8859_1)))
        .map(record -> record.substring(0, Math.min(record.length(), 30)))
        .containsExactly(
            "1\n1|x",
            "line 4, null: the record has 1",
            "line 5, b: text follows a clos",
            "line 6, null: the bytes are no",
            "line 7, null: a quote is opene",
            "6|");
  }

  @Test
  void anUnclosedQuoteStopsAtTheRecordLimit() throws IOException {
    String start = "a,b\n1,2\n3,\"x\n";
    InputFile prose =
        Fixtures.file(folder, "in.csv", (start + "and on\n".repeat(3 << 20)).getBytes(UTF_8));
    assertThatThrownBy(() -> Fixtures.read(DelimitedInput.TEXT, prose, 1 << 20))
        .hasMessageContaining("16 MiB")
        .hasMessageContaining("quote");

    InputFile records =
        Fixtures.file(
            folder,
            "more.csv",
            (start + ("4," + "5".repeat(1000) + "\n").repeat(20_000)).getBytes(UTF_8));
    assertThat(Fixtures.read(DelimitedInput.TEXT, records, 1 << 20))
        .hasSize(20_002)
        .element(1)
        .asString()
        .contains("line 3", "never closed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          2,"stray/3,x/4,"y"/5,z      ! 3|x, 4|y, 5|z
          2,"stray/3,"two/lines"/4,y  ! 3|two/lines, 4|y
          2,"stray/3,x/4,2" nail/5,z  ! 3|x, 4|2" nail, 5|z
          2,"stray/"3",x/4,y          ! 3|x, 4|y
          2,"two/lines",extra/3,x     ! 3|x
          2,"two/"bad" lines"/3,x     ! 3|x
          2,"a/7,y/b",extra/3,x       ! 3|x
          "a/7,y/8,y/9,y/b",c,d/3,x   ! 3|x
          2,"a/say "hi", ok"/3,x      ! 3|x
          "cut/3,x/4,y/5,12"/6,z      ! 3|x, 4|y, 5|12", 6|z
          """)
  void oneBadRecordTakesNoGoodOneWithIt(String body, String good) throws IOException {
    List<String> records =
        read(DelimitedInput.TEXT, ("a,b\n1,w\n" + body.replace('/', '\n') + "\n").getBytes(UTF_8));

    assertThat(records.get(1)).startsWith("line 3,");
    assertThat(String.join(", ", records.subList(2, records.size())).replace('\n', '/'))
        .isEqualTo(good);
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "IBM037", "GB18030"})
  void otherEncodings(String encoding) throws IOException {
    assertThat(
            read(
                DelimitedInput.TEXT.withEncoding(encoding),
                "a;b\n\"é\"\"\n\";ü\n".getBytes(Charset.forName(encoding))))
        .containsExactly("é\"\n|ü");
  }

  @Test
  void quotesInsideAnUnquotedFieldSurviveTranscoding() throws IOException {
    assertThat(
            read(
                DelimitedInput.TEXT.withEncoding("windows-1252"),
                "a,b\n\"x\"\"\",bbé\"\"\"\"é\n".getBytes(ISO_8859_1)))
        .containsExactly("x\"|bbé\"\"\"\"é");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,plain\n",
        "1,\"text\n\"\n",
        "1,\"\"\r\n",
        "\"\n\",\"\n\"\n",
        "1,\"a,b\nc,d\"\n",
        "1,2\" nail\n"
      })
  void aQuickGuessFindsTheStartsOfOrdinaryRecords(String record) throws IOException {
    InputFile file =
        Fixtures.file(folder, "in.csv", ("a,b\n" + record.repeat(40_000)).getBytes(UTF_8));
    Source source =
        DelimitedInput.TEXT.withSeparator(',').bind(List.of(file), note -> {}).sources().get(0);

    for (Segment rough : Iterables.skip(source.split(0, 10_007), 1)) {
      long records = Math.floorDiv(rough.start() - "a,b\n".length() - 1, record.length()) + 1;
      assertThat(source.guessStart(rough, false))
          .isEqualTo("a,b\n".length() + records * record.length());
    }
  }

  @Test
  void aThoroughGuessSeesPastALongField() throws IOException {
    String first = "a,b\n1,\"" + "2,decoy\n".repeat(40_000) + "\"\n";
    InputFile file = Fixtures.file(folder, "in.csv", (first + "3,x\n").getBytes(UTF_8));
    Source source = DelimitedInput.TEXT.bind(List.of(file), note -> {}).sources().get(0);

    assertThat(source.guessStart(source.split(0, 200_000).get(1), true)).isEqualTo(first.length());
  }

  @Test
  void aSchemaPicksColumnsByNameAndDistrustsThousands() throws IOException {
    FileSchema schema =
        Fixtures.schema(
            "",
            "{'name':'price','dtype':'Decimal','scale':3,'is_nullable':true}",
            "{'name':'id','dtype':'Int16','is_nullable':false}");
    List<String> records =
        read(DelimitedInput.of(schema), "ID;other; Price\n1;x;2,5\n2;y;1.234\n".getBytes(UTF_8));
    assertThat(records.get(0)).isEqualTo("2.500|1");
    assertThat(records.get(1)).contains("line 3", "decimal_comma");
  }

  private static String table(Random random, int rows) {
    StringBuilder csv = new StringBuilder("a,b,c\n");
    for (int row = 1; row <= rows; row++) {
      csv.append(String.join(",", field(random, true), field(random, false), field(random, false)));
      csv.append(
          pick(random, row == rows ? List.of("", "\n") : List.of("\n", "\r\n", "\r", "\n\n")));
    }
    return csv.toString();
  }

  private static List<String> readWithFastCsv(String csv) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(csv)) {
      return reader.stream().skip(1).map(record -> String.join("|", record.getFields())).toList();
    }
  }

  private static String field(Random random, boolean mustHaveText) {
    String start = mustHaveText ? "k" : "";
    return random.nextBoolean()
        ? start + pick(random, List.of("", "é", "x y", "2\" nail", "z\"\""))
        : '"'
            + start
            + Stream.generate(() -> pick(random, List.of("\"\"", ",", "\n", "\r\n", "x")))
                .limit(random.nextInt(5))
                .collect(joining())
            + '"';
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private List<String> names(String content) throws IOException {
    return DelimitedInput.TEXT
        .bind(List.of(Fixtures.file(folder, "in.csv", content.getBytes(UTF_8))), note -> {})
        .columns()
        .names();
  }

  private List<String> read(DelimitedInput format, byte[] content) throws IOException {
    return Fixtures.readAtEverySplitPoint(format, Fixtures.file(folder, "in.csv", content));
  }
}
