package io.widebeam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command changes a value unasked, or merges keys by a guess. */
class ValuesTest extends CommandTest {
  private static final String ODD =
      "part,price,day,ok\n12E3,998.90,31/01/2024,TRUE\n7001,1.10,01/02/2024,false\n";

  @ParameterizedTest
  @ValueSource(
      strings = {"convert", "etl", "sort --by day", "merge --by price:desc", "sort --by ok:desc"})
  void fromTextToTextEveryValueStaysAsWritten(String command) throws IOException {
    write("in.csv", ODD);

    succeeds(command + " -i ~in.csv -o ~out.tsv");

    assertThat(read("out.tsv")).isEqualTo(ODD.replace(',', '\t'));
  }

  @ParameterizedTest
  @ValueSource(strings = {DIRECT, FLINK})
  void aRuleComparesByTypeAndStillChangesNothing(String runner) throws IOException {
    write("in.csv", ODD + "5,,02/02/2024,true\n6,0.50,03/02/2024,true\n");
    rules(
        "{'rule':'rename','column':'price','as':'cost'}",
        "{'rule':'default','column':'cost','value':'7.50'}",
        "{'rule':'filter','column':'cost','at_least':1.1}",
        "{'rule':'date_part','column':'day','part':'month','as':'month'}");

    succeeds("convert -i ~in.csv --rules ~r.json -o ~out.csv --segment-size 30", runner);

    assertThat(read("out.csv"))
        .isEqualTo(
            "part,cost,day,ok,month\n12E3,998.90,31/01/2024,TRUE,1\n7001,1.10,01/02/2024,false,2\n5,7.50,02/02/2024,true,2\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--key v", "--key v --rules ~r.json", "--hash v --buckets 99 --rules ~r.json"})
  void aKeyHasATypeOnlyIfThatKeepsItsSpelling(String flags) throws IOException {
    rules("{'rule':'upper','column':'t'}");
    for (String keys : List.of("1.1|1.10", "7| 7", "true|TRUE", "1/31/2024|01/31/2024")) {
      write("in.csv", "v,t\n" + keys.replace("|", ",A\n") + ",A\n");

      assertThat(
              json("partition -i ~in.csv --to parquet --overwrite -o ~out/ " + flags)
                  .get("partitions")
                  .asInt())
          .isEqualTo(2);
      succeeds("convert -i ~out/ -o ~all.jsonl --overwrite");
      assertThat(readJsonLines("all.jsonl"))
          .map(row -> row.get("v").textValue())
          .containsExactlyInAnyOrder(keys.split("\\|", -1));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"union", "intersect", "diff"})
  void keysThatAreEqualOnlyAsNumbersDecideNothing(String mode) throws IOException {
    write("a.csv", "v\n1.1\n2.50\n");
    write("b.csv", "v\n1.10\n2.50\n");
    write("same.csv", "v\n2.50\n");
    String merge = "merge -i ~a.csv --mode " + mode + " -o ~out.jsonl --overwrite ";

    fails(1, merge + "-i ~b.csv --by v", "\"1.1\"", "\"1.10\"", "line 2", ":text", ":number");
    succeeds(merge + "-i ~b.csv --by v:number");
    succeeds(merge + "-i ~same.csv --by v");

    assertThat(readJsonLines("out.jsonl"))
        .map(row -> row.get("v").doubleValue())
        .isEqualTo(
            Map.of("union", List.of(1.1, 2.5), "intersect", List.of(2.5), "diff", List.of(1.1))
                .get(mode));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"9.50|100.25|12345678901234567.89", "-3|+5|007|10", "5e-1|2|12E3", "12E3|A|B"})
  void aKeyOfNumbersSortsAsNumbers(String order) throws IOException {
    List<String> values = List.of(order.split("\\|", -1));
    write("in.csv", "@x\n" + String.join("\n", Lists.reverse(values)) + "\n");

    succeeds("sort -i ~in.csv --by @x -o ~out.csv --segment-size 8");

    assertThat(read("out.csv").lines().skip(1)).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      100|9|NA|20                 ! NA         ! :number
      100|9|12E3                  ! 12E3       ! :number
      "1,234"|"12,345"|9          ! 1,234      ! :number
      03/04/2024|02/05/2024       ! 03/04/2024 ! format
      2024/2/1|2024/10/2|NA       ! NA         ! format
      31-Jan-2024|1-Feb-2024|NA   ! NA         ! format
      31/01/24|01/02/24           ! 31/01/24   ! format
      2024-01-01T10:00+02:00|2024-01-01T09:00+00:00|NA ! NA ! format
      13/04/2024|02/05/2024|never ! never      ! format
      """)
  void aKeyThatIsUnclearFailsWithAValue(String values, String example, String remedy)
      throws IOException {
    write("in.csv", "x,y\n" + values.replace("|", ",1\n") + ",1\n");

    fails(
        1,
        "sort -i ~in.csv --by x -o ~out.csv --segment-size 8",
        '"' + example + '"',
        ":text",
        remedy);
    succeeds("sort -i ~in.csv --by x:text -o ~out.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"25/12/2024", "\"Dec 25, 2024\""})
  void datesAreFoundBehindManyValuesThatAreNone(String date) throws IOException {
    write("in.csv", "d\n" + "NA\n".repeat(100) + (date + "\n").repeat(101));

    fails(1, "sort -i ~in.csv --by d -o ~out.csv", "are dates", "\"NA\"");
  }

  @Test
  void eachFileSettlesItsOwnSpelling() throws IOException {
    write("eu.csv", "d;n\n03/04/2024;2,5\n25/12/2024;1,234\n");
    write("us.csv", "d,n\n03/04/2024,1.5\n12/24/2024,1\n");
    write("open.csv", "d;n\n03/04/2024;1,234\n");

    succeeds("sort -i ~eu.csv -i ~us.csv --by d -o ~both.jsonl");
    Result open = succeeds("convert -i ~eu.csv -i ~open.csv -o ~open.jsonl");

    assertThat(readJsonLines("both.jsonl"))
        .map(row -> row.get("d").asText() + " " + row.get("n"))
        .containsExactly("2024-03-04 1.5", "2024-04-03 2.5", "2024-12-24 1.0", "2024-12-25 1.234");
    assertThat(open.err())
        .contains(
            "no value in " + folder + "/open.csv tells day",
            "each comma in " + folder + "/open.csv");
    assertThat(read("open.jsonl")).endsWith("{\"d\":\"03/04/2024\",\"n\":\"1,234\"}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--rules ~r.json -o ~out.txt --to csv", "--out-schema ~s.json -o ~out.txt"})
  void aCastDoesNotGuessAtThousands(String flags) throws IOException {
    write("in.csv", "id;v\n1;12,50\n2;1.200\n");
    rules("{'rule':'cast','column':'v','dtype':'Float64'}");
    writeJson(
        "s.json",
        "{'name':'t','columns':[{'name':'v','dtype':'Float64','offset':0,'length':9,'is_nullable':true}]}");

    succeeds("convert -i ~in.csv --rejects ~bad.jsonl " + flags);

    assertThat(read("out.txt")).contains("12.5").doesNotContain("1.2");
    assertThat(read("bad.jsonl")).contains("1.200", "thousands");
  }

  @Test
  void theNullsOfASingleColumnLeaveItItsType() throws IOException {
    write("in.csv", "n\n1\n\"\"\n");

    succeeds("convert -i ~in.csv -o ~out.jsonl");

    assertThat(read("out.jsonl")).isEqualTo("{\"n\":1}\n{\"n\":null}\n");
  }

  private void rules(String... rules) throws IOException {
    writeJson("r.json", "{'version':1,'rules':[" + String.join(",", rules) + "]}");
  }
}
