package io.widebeam.fixed;

import static io.widebeam.Fixtures.column;
import static io.widebeam.Fixtures.schema;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.widebeam.Fixtures;
import io.widebeam.fault.RefusedException;
import io.widebeam.format.InputFile;
import io.widebeam.schema.FileSchema;
import java.io.ByteArrayOutputStream;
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
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case is read at every segment size, and must give the same records. */
class FixedLengthInputTest {
  private static final String CODE_AND_COUNT =
      column("code", 0, 3, "Utf8") + "," + column("count", 3, 2, "Int32");

  @TempDir Path folder;

  static Stream<Arguments> files() {
    return Stream.of(
        arguments(
            "",
            "UTF-8",
            "oak 1\r\nelm22\rash 3\n\n\nfir44",
            List.of("oak|1", "elm|22", "ash|3", "fir|44")),
        arguments("", "UTF-8", "\ufeffoak 1\r\n\u001a", List.of("oak|1")),
        arguments("", "UTF-8", "oak 1\r\n\u001a\r\n", List.of("oak|1")),
        arguments("", "UTF-8", "", List.of()),
        arguments(
            "",
            "UTF-8",
            "ö🌳木 1\noak\nö\nelm22  \n",
            List.of("ö🌳木|1", "oak|null", "ö|null", "elm|22")),
        arguments("'width_unit':'bytes',", "UTF-8", "木 1\nöa22\n", List.of("木|1", "öa|22")),
        arguments("'width_unit':'bytes',", "Shift_JIS", "木a 1\n", List.of("木a|1")),
        arguments("", "windows-1252", "€ö  1\noak22\n", List.of("€ö|1", "oak|22")),
        arguments("", "IBM037", "öak 1\nelm\n", List.of("öak|1", "elm|null")),
        arguments("", "UTF-16", "ö🌳木 1\r\noak22", List.of("ö🌳木|1", "oak|22")),
        arguments(
            "'skip_lines':2,",
            "UTF-8",
            "Trees\n\noak 1\nelm x\n",
            List.of("oak|1", "line 4, count: \"x\" is not an integer")),
        arguments("'record_length':7,", "UTF-8", "oak 1..\n", List.of("oak|1")),
        arguments(
            "'framing':'fixed',",
            "UTF-8",
            "ö🌳木 1oak22🌳🌳🌳33\r\n",
            List.of("ö🌳木|1", "oak|22", "🌳🌳🌳|33")),
        arguments("'framing':'fixed',", "ISO-8859-1", "öak 1elm22\n", List.of("öak|1", "elm|22")),
        arguments(
            "'framing':'fixed','record_length':6,",
            "UTF-8",
            "oak 1\nelm22\n",
            List.of("oak|1", "elm|22")));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 63, 64, 65, 200})
  void blanksAreTrimmedAtAnyWidth(int width) throws IOException {
    Random random = new Random(width);
    List<String> lines = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      int before = random.nextInt(width + 1);
      int length = random.nextInt(width - before + 1);
      String field =
          " ".repeat(before)
              + (row % 9 == 0 ? "é" : "x").repeat(length)
              + " ".repeat(width - before - length);
      lines.add(field + field + field + "!");
      expected.add(
          length == 0
              ? "null|null|null|!"
              : String.join("|", field.stripTrailing(), field.stripLeading(), field.strip(), "!"));
    }
    FileSchema schema =
        Fixtures.schema(
            "",
            column("l", 0, width, "Utf8", "'alignment':'Left'"),
            column("r", width, width, "Utf8", "'alignment':'Right'"),
            column("c", 2 * width, width, "Utf8", "'alignment':'Center'"),
            column("end", 3 * width, 1, "Utf8"));

    assertThat(
            Fixtures.read(
                new FixedLengthInput(schema),
                Fixtures.file(folder, "in", String.join("\n", lines).getBytes(UTF_8)),
                5000))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource
  void files(String topKeys, String encoding, String content, List<String> expected)
      throws IOException {
    assertThat(
            read(
                schema(topKeys, CODE_AND_COUNT).withEncoding(encoding),
                content.getBytes(Charset.forName(encoding))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Utf8      | 'description':'blanks'                     | ` a b `             | a b
      Utf8      | 'alignment':'Left'                         | ` a  `              | ` a`
      Utf8      | 'pad_symbol':'Hashtag'                     | `##a#`              | a#
      Utf8      | 'pad_symbol':'Dot','alignment':'Center'    | ..a.                | a
      Utf8      | 'pad_symbol':'Hashtag'                     | `# # `              | null
      Utf8      | 'trim':false                               | ` a `               | ` a `
      Int32     | 'pad_symbol':'Zero'                        | 0000                | 0
      Int32     | 'pad_symbol':'Zero'                        | `    `              | null
      Int32     | 'pad_symbol':'Zero'                        | 00-31               | -31
      Int32     | 'pad_symbol':'Zero'                        | 000-                | 0
      Int32     | 'pad_symbol':'Zero','null_values':['0000'] | 0000                | null
      Int32     | 'pad_symbol':'Zero','null_values':['-99']  | 00-99               | null
      Int32     | 'pad_symbol':'Zero','null_values':['-99']  | -0099               | null
      Timestamp | 'description':'blanks'                     | 2021-03-28 02:30:00 +0100 | 2021-03-28T01:30:00Z
      Int32     | 'pad_symbol':'Hyphen','alignment':'Left'   | 31--                | 31
      Int32     | 'null_values':['n/a']                      | ` n/a`              | null
      Float64   | 'pad_symbol':'Zero'                        | 000.5               | 0.5
      Float16   | 'pad_symbol':'Underscore'                  | __0.1               | 0.099975586
      Boolean   | 'pad_symbol':'Zero','alignment':'Center'   | 0YES00              | true
      Boolean   | 'pad_symbol':'Zero'                        | 000                 | false
      Decimal   | 'scale':3,'implied_point':true             | 00042-              | -0.042
      Date      | 'format':'ddMMyyyy','pad_symbol':'Zero'    | 0001022003          | 2003-02-01
      Date      | 'format':'dd-MMM-yy','pivot_year':1960     | 05-MAR-59           | 2059-03-05
      Timestamp | 'description':'local'                      | 2021-03-28 02:30:00 | 2021-03-28T02:30
      Timestamp | 'description':'offset'                     | 2021-03-28T02:30+0530 | 2021-03-27T21:00:00Z
      Timestamp | 'format':'yyyyMMddHHmmX'                   | 202103280230-02     | 2021-03-28T04:30:00Z
      """)
  void fields(String dtype, String keys, String field, String expected) throws IOException {
    assertThat(
            read(
                schema("", column("v", 0, field.length(), dtype, keys)),
                (field + "\n").getBytes(UTF_8)))
        .containsExactly(expected);
  }

  static Stream<Arguments> badSecondRecord() {
    return Stream.of(
        arguments("", column("v", 0, 4, "Int32"), "   1\n7.25\n", "v: \"7.25\" is not an integer"),
        arguments("", column("v", 0, 5, "Int16"), "    1\n32768\n", "v: \"32768\" is out of range"),
        arguments(
            "", column("v", 0, 5, "Float16"), "    1\n65520\n", "v: \"65520\" is out of range"),
        arguments(
            "",
            column("v", 0, 4, "Decimal", "'scale':1"),
            "1.50\n1.55\n",
            "v: \"1.55\" has more than 1 decimal place"),
        arguments(
            "",
            column("v", 0, 10, "Date"),
            "2000-02-29\n1900-02-29\n",
            "v: \"1900-02-29\" is not a date"),
        arguments(
            "",
            column("v", 0, 17, "Timestamp"),
            "2020-01-01T10:00Z\n 2020-01-01T10:00\n",
            "v: \"2020-01-01T10:00\" has no offset"),
        arguments(
            "",
            column("v", 0, 2, "Int32").replace("true", "false"),
            " 1\n  \n",
            "v: there is no value"),
        arguments("", column("v", 0, 4, "Int32"), "1000\n10\n", "v: the line ends inside"),
        arguments("", column("v", 0, 4, "Utf8"), "pine\npi", "null: the last line is short"),
        arguments(
            "'record_length':9,",
            column("v", 0, 4, "Utf8"),
            "pine\npi",
            "null: the last line is short"),
        arguments(
            "", column("v", 0, 4, "Utf8"), "pine\npines\n", "null: the record has 5 characters"),
        arguments(
            "", column("v", 0, 4, "Utf8"), "pine\npiñe\n", "null: the bytes are not valid UTF-8"),
        arguments(
            "'framing':'fixed',",
            column("v", 0, 4, "Utf8"),
            "pineoak\n",
            "null: the file ends inside"));
  }

  @ParameterizedTest
  @MethodSource
  void badSecondRecord(String topKeys, String column, String content, String flaw)
      throws IOException {
    List<String> records = read(schema(topKeys, column), content.getBytes(ISO_8859_1));
    assertThat(records).hasSize(2);
    assertThat(records.get(0)).doesNotStartWith("line");
    assertThat(records.get(1)).startsWith("line 2, " + flaw);
  }

  @Test
  void gapsAreSkippedAndOverlapsRead() throws IOException {
    FileSchema schema =
        schema(
            "",
            column("day", 2, 8, "Date", "'format':'yyyyMMdd'"),
            column("month", 6, 2, "Int16", "'overlaps':true"),
            column("tag", 0, 1, "Utf8"));
    assertThat(read(schema, "é?19991231\n".getBytes(UTF_8))).containsExactly("1999-12-31|12|é");
  }

  static Stream<Arguments> schemasThatWouldShiftOrLoseRecords() {
    return Stream.of(
        arguments("", 1, "oak\nelm\n", "Offsets count from 0"),
        arguments("'framing':'fixed',", 1, "oakelmashfir\n", "Offsets count from 0"),
        arguments("'framing':'fixed',", 0, "oak\nelm\nash\n", "--framing lines"),
        arguments("'framing':'fixed','skip_lines':1,", 0, "oakelm", "skip_lines"));
  }

  @ParameterizedTest
  @MethodSource
  void schemasThatWouldShiftOrLoseRecords(
      String topKeys, int offset, String content, String message) {
    assertThatThrownBy(
            () -> read(schema(topKeys, column("v", offset, 3, "Utf8")), content.getBytes(UTF_8)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aBadTimestampDoesNotSettleItsColumn() throws IOException {
    assertThat(
            read(
                schema("", column("v", 0, 17, "Timestamp")),
                "0000-00-00 00:00 \n2020-01-01T10:00Z\n".getBytes(UTF_8)))
        .endsWith("2020-01-01T10:00:00Z");
  }

  @Test
  void anOverlongRecordStopsTheReading() throws IOException {
    InputFile file = Fixtures.file(folder, "in", new byte[FileSchema.MAX_RECORD + 1]);
    assertThatThrownBy(
            () -> Fixtures.read(new FixedLengthInput(schema("", CODE_AND_COUNT)), file, 1 << 20))
        .hasMessageContaining("16 MiB");
  }

  @Test
  void randomBytesReadTheSameAtEverySplitPoint() throws IOException {
    Random random = new Random(3);
    List<byte[]> pieces =
        Stream.concat(
                Stream.of("1", "2", " ", "é", "🌳", "\n", "\r", "\r\n")
                    .map(text -> text.getBytes(UTF_8)),
                Stream.of(new byte[] {(byte) 0xa9}))
            .toList();
    for (int trial = 0; trial < 120; trial++) {
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      random.ints(25, 0, pieces.size()).forEach(i -> content.writeBytes(pieces.get(i)));
      assertThat(
              read(
                  schema(trial % 2 == 0 ? "" : "'framing':'fixed',", CODE_AND_COUNT),
                  content.toByteArray()))
          .isNotEmpty();
    }
  }

  private List<String> read(FileSchema schema, byte[] content) throws IOException {
    return Fixtures.readAtEverySplitPoint(
        new FixedLengthInput(schema), Fixtures.file(folder, "in.flf", content));
  }
}
