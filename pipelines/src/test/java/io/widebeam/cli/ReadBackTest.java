package io.widebeam.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder reads back as the records and types that were written. */
class ReadBackTest extends CommandTest {
  private static final String SAMPLES = "../sample-data/";

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "parquet"})
  void everyTypeInEveryFormat(String format) throws IOException {
    List<String> types =
        List.of(
            "Utf8",
            "Int16",
            "Float32",
            "Float64",
            "Decimal','scale':'2",
            "Boolean",
            "Date",
            "Timestamp",
            "Timestamp");
    writeJson(
        "s.json",
        IntStream.range(0, types.size())
            .mapToObj(
                i -> "{'name':' c" + i + "','is_nullable':true,'dtype':'" + types.get(i) + "'}")
            .collect(joining(",", "{'name':'t','columns':[", "]}"))
            .replace("'2'", "2"));
    write(
        "in.csv",
        """
        c0,c1,c2,c3,c4,c5,c6,c7,c8
        10001,-7,0.1,NaN,12345678901234567890.10,y,0001-01-01,2026-01-05 10:00:00.000001,2026-01-05T10:00+02:00
        "a|b;c\t""\n",,-inf,1e300,,,,,
        " ",,,,,,,,
        "",,,,,,,,
        ,"",,,,,,,
        """);
    succeeds("convert -i ~in.csv -s ~s.json -o ~in.parquet");

    for (String command :
        List.of(
            "convert --segment-size 1",
            "partition --rows 1",
            "sort --by c0",
            "partition --key c0,c2,c4,c5,c6,c8")) {
      succeeds(command + " -i ~in.parquet --overwrite -o ~out/ --to " + format);
      assertSameAs("in.parquet");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a|b|c\nd|e|f", "\n\"\"\nx\n", "10001\n20002", "sep=;\n\u001a"})
  void aSingleColumnOfText(String values) throws IOException {
    writeJson("r.json", "{'version':1,'rules':[{'rule':'select','columns':['t']}]}");
    write("in.csv", "t,n\n" + values.replace("\n", ",1\n") + ",1\n");
    succeeds("convert -i ~in.csv --delimiter , --all-text --rules ~r.json -o ~in.parquet");

    succeeds("convert -i ~in.parquet --to csv -o ~out/");

    assertSameAs("in.parquet");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-i ~latin.txt --encoding windows-1252 --delimiter ; --no-header",
        "-i ~titled.csv",
        "-i ~titled.csv -s ~s.json",
        "-i " + SAMPLES + "accounts.flf -s " + SAMPLES + "accounts.schema.json",
        "-i "
            + SAMPLES
            + "payments.flf -s "
            + SAMPLES
            + "payments.schema.json --record-type payment",
        "-i ~sales.dat -s " + SAMPLES + "sales.cpy --encoding cp037 --framing rdw"
      })
  void recordsThatHaveKeptTheirBytes(String input) throws IOException {
    write("latin.txt", "é;2,5\r\nx;1,234\r\n".getBytes(ISO_8859_1));
    write("titled.csv", "Prices\n\nday;n;other\n25/12/2024;NA;x\n03/04/2024;7;y\n");
    writeJson(
        "s.json",
        "{'name':'t','columns':[{'name':'n','dtype':'Int32','is_nullable':true,'null_values':['NA']},{'name':'day','dtype':'Date','format':'dd/MM/yyyy','is_nullable':false}]}");
    succeeds(
        "mock -s "
            + SAMPLES
            + "sales.cpy --encoding cp037 --framing rdw -n 5 --seed 1 -o ~sales.dat");
    succeeds("convert " + input + " -o ~in.parquet");

    for (String format : List.of("", " --to tsv")) {
      succeeds("partition " + input + " --rows 1 --overwrite -o ~out/" + format);
      assertSameAs("in.parquet");
    }
  }

  @Test
  void fixedLengthFilesAndLines() throws IOException {
    String schema = SAMPLES + "accounts.schema.json";
    succeeds("convert -i " + SAMPLES + "accounts.flf -s " + schema + " -o ~in.parquet");
    write("in.txt", "a,b\n\n1,2\n");

    succeeds("convert -i ~in.parquet --out-schema " + schema + " -o ~out/");
    succeeds("partition -i ~in.txt --rows 2 -o ~lines/");
    succeeds("convert -i ~lines/ -o ~lines.jsonl");

    assertSameAs("in.parquet");
    assertThat(readJsonLines("lines.jsonl"))
        .map(row -> row.get("line").asText())
        .containsExactly("a,b", "", "1,2");
  }

  @Test
  void aFolderOfVersion1KeepsItsLayout() throws IOException {
    write("old/k=M%C3%BC/part-00000.csv", "k,n\nMü,1\n");
    write("old/k=__HIVE_DEFAULT_PARTITION__/part-00000.csv", "k,n\n,\n");
    writeJson(
        "old/_manifest.json",
        "{'format_version': 1, 'run_id': 'r', 'columns': ['k', 'n'], 'layout': 'UTF-8 ,k\\nn', 'partitions': ["
            + "{'id': 0, 'key': {'k': null}, 'records': 1, 'files': ['k=__HIVE_DEFAULT_PARTITION__/part-00000.csv']},"
            + "{'id': 1, 'key': {'k': 'Mü'}, 'records': 1, 'files': ['k=M%C3%BC/part-00000.csv']}]}");
    write("in.csv", "k,n\nMü,2\nZü,3\n");

    succeeds("partition -i ~in.csv --key k --replace-partitions -o ~old/");
    succeeds("convert -i ~old/ -o ~all.csv");

    assertThat(read("all.csv")).isEqualTo("k,n\n,\nMü,2\nZü,3\n");
    assertThat(read("old/_manifest.json")).contains("\"format_version\": 1");
    assertThat(folder.resolve("old").toFile().list()).hasSize(4).contains("k=M%C3%BC", "k=Z%C3%BC");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noFileSettlesTheSpellingOfAnother(boolean inOneRun) throws IOException {
    write("eu.csv", "k;day;n;clear\na;25/12/2024;2,5;25/12/2024\n");
    write("us.csv", "k,day,n,clear\nb,03/04/2024,\"1,234\",26/12/2024\n");
    String partition = "partition --key k --to csv --replace-partitions -o ~out/ ";
    succeeds(partition + "-i ~eu.csv" + (inOneRun ? " -i ~us.csv" : ""));
    if (!inOneRun) {
      succeeds(partition + "-i ~us.csv");
    }

    succeeds("convert -i ~out/ --to tsv -o ~copy/");
    Result result = succeeds("convert -i ~copy/ -o ~all.jsonl");

    assertThat(result.err()).contains("\"day\" stays text", "\"n\" stays text");
    assertThat(read("all.jsonl"))
        .endsWith(
            "{\"k\":\"b\",\"day\":\"03/04/2024\",\"n\":\"1,234\",\"clear\":\"2024-12-26\"}\n");
  }

  @Test
  void keysKeepTheirSpelling() throws IOException {
    write("in.csv", "version,year\n1.1,2026\n1.10,2026\n");
    succeeds("partition -i ~in.csv --key version,year -o ~out/");

    succeeds("convert -i ~out/ -o ~all.jsonl");

    assertThat(read("all.jsonl"))
        .isEqualTo("{\"version\":\"1.1\",\"year\":2026}\n{\"version\":\"1.10\",\"year\":2026}\n");
  }

  @Test
  void aGlobFindsTheNullsOfASingleColumn() throws IOException {
    write("in.csv", "a,b\n1,\n2,x\n");
    writeJson("r.json", "{'version':1,'rules':[{'rule':'select','columns':['b']}]}");
    succeeds("convert -i ~in.csv --rules ~r.json --to csv -o ~out/");

    succeeds("convert -i ~out/*.csv -o ~all.jsonl");

    assertThat(read("all.jsonl")).isEqualTo("{\"b\":null}\n{\"b\":\"x\"}\n");
  }

  @Test
  void aPartThatWasSavedAnewIsReadByItsHeader() throws IOException {
    write("in.csv", "a,b\n1,2\n");
    succeeds("convert -i ~in.csv --to csv -o ~out/");
    write("out/part-00000.csv", "b,a\n2,1\n");

    succeeds("convert -i ~out/part-00000.csv -o ~all.csv");

    assertThat(read("all.csv")).isEqualTo("a,b\n1,2\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      a;b/é;2     ! --delimiter ;    ! {"a":"é","b":2}
      a,b/é,2     ! --encoding UTF-8 ! {"a":"é","b":2}
      t,u/a,b/x,2 ! --skip-lines 1   ! {"a":"x","b":2}
      x,2         ! --no-header      ! {"column_1":"x","column_2":2}
      """)
  void aFlagOverrulesTheManifestForAPartThatIsNamed(String saved, String flag, String record)
      throws IOException {
    write("in.csv", "a,b\nx,2\n");
    succeeds("partition -i ~in.csv --encoding windows-1252 --hash a --buckets 1 -o ~out/");
    write("out/part-00000.csv", saved.replace('/', '\n') + "\n");

    succeeds("convert -i ~out/part-00000.csv -o ~all.jsonl " + flag);

    assertThat(read("all.jsonl")).isEqualTo(record + "\n");
  }

  @Test
  void theFolderAroundRecordTypesPointsToTheirs() throws IOException {
    succeeds(
        "convert -i " + SAMPLES + "payments.flf -s " + SAMPLES + "payments.schema.json -o ~out/");

    fails(2, "convert -i ~out/ -o ~all.csv", "a folder for each type of record");
  }

  @ParameterizedTest
  @CsvSource({"2024-01-31, 31/01/2024", "1.1, 1.10", "true, TRUE"})
  void aKeyThatVersion1MayHavePrintedAnewIsNotDoubled(String printed, String written)
      throws IOException {
    write("old/k=" + printed + "/part-00000.csv", "k,n\n" + printed + ",1\n");
    writeJson(
        "old/_manifest.json",
        "{'format_version': 1, 'run_id': 'r', 'columns': ['k', 'n'], 'layout': 'UTF-8 ,k\\nn', 'partitions': [{'id': 0, 'key': {'k': '@'}, 'records': 1, 'files': ['k=@/part-00000.csv']}]}"
            .replace("@", printed));
    write("in.csv", "k,n\n" + written + ",1\n");

    fails(1, "partition -i ~in.csv --key k --replace-partitions -o ~old/", written, "not spelled");
  }

  /** Compares the records of {@code out} with a Parquet file's in any order, and their types. */
  private void assertSameAs(String parquet) throws IOException {
    List<List<String>> both = new ArrayList<>();
    for (String input : List.of(parquet, "out/")) {
      succeeds("convert --overwrite -o ~all.jsonl -i ~" + input);
      succeeds("convert --overwrite -o ~typed/ -i ~" + input);
      String columns = readJsonLines("typed/_manifest.json").get(0).get("columns").toString();
      both.add(Stream.concat(Stream.of(columns), read("all.jsonl").lines().sorted()).toList());
    }
    assertThat(both.get(1)).isEqualTo(both.get(0));
  }
}
