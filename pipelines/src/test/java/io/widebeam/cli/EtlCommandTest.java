package io.widebeam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EtlCommandTest extends CommandTest {
  private static final String CUSTOMERS = "etl --rules ../sample-data/customers.rules.json -i ";

  @ParameterizedTest
  @ValueSource(strings = {DIRECT, FLINK})
  void theModelJobReportsItsFourStages(String runner) throws Exception {
    Result result =
        succeeds(
            CUSTOMERS
                + "../sample-data/customers.csv -o ~shop.db --batch-rows 3 --segment-size 40 --json",
            runner);
    assertThat(result.err())
        .containsSubsequence("extract:", "partition: 2 batches", "transform:", "load:");
    assertThat(result.out()).contains("\"batches\":2");
    assertThat(
            query(
                "SELECT group_concat(name || email_valid, '/') || count(DISTINCT loaded_at) FROM customers"))
        .isEqualTo("ADA BERG1/MÜLLER, ZOË1/OMAR HADDAD0/MEI TANAKA01");
    assertThat(folder.toFile().list()).containsExactly("shop.db");
  }

  @Test
  void aTablesTextColumnsGetValuesAsTheyAreWritten() throws Exception {
    write("stock.csv", "code,n\nA1,1\n");
    succeeds("etl -i ~stock.csv -o ~shop.db");
    write("stock.csv", "N;Code\n2;1,50\n");
    succeeds("etl -i ~stock.csv -o ~shop.db --if-exists append");
    write("stock.csv", "code,n\nB,many\n");
    fails(1, "etl -i ~stock.csv -o ~shop.db --if-exists append", "line 2", "many");
    assertThat(query("SELECT group_concat(code, '/') FROM stock")).isEqualTo("A1/1,50");
  }

  @Test
  void sqlitesLooseTypesDoubleAndRoundNothing() throws Exception {
    try (Connection connection =
        DriverManager.getConnection("jdbc:sqlite:" + folder + "/shop.db")) {
      connection
          .createStatement()
          .executeUpdate(
              "CREATE TABLE t (at DATETIME, k UNIQUE, m DECIMAL(20, 2)); INSERT INTO t VALUES ('2026-01-05T10:00:00', '8', 1); CREATE TABLE child (k REFERENCES t (k))");
    }
    write("t.csv", "at,k,m\n2026-01-05 10:00:00,8,2.5\n");
    succeeds("etl -i ~t.csv -o ~shop.db --if-exists upsert --key at,k");
    assertThat(query("SELECT group_concat(at || '/' || m) FROM t"))
        .isEqualTo("2026-01-05 10:00:00/2.5");
    write("t.csv", "m\n123456789012345678.91\n");
    fails(1, "etl -i ~t.csv -o ~shop.db --if-exists append", "rounded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop.db", "out.csv", "out/"})
  void batchesAreCountedForEveryTarget(String target) throws Exception {
    write("t.csv", "n\n" + "1\n".repeat(95));

    assertThat(json("etl -i ~t.csv --batch-rows 10 -o ~" + target).get("batches").asInt())
        .isEqualTo(10);
  }

  @Test
  void batchesHaveNoLimitOnTheirNumber() throws Exception {
    write("t.csv", "n\n" + "1\n".repeat(100_001));

    assertThat(
            json("etl -i ~t.csv -o ~shop.db --batch-rows 1 --segment-size 50KB")
                .get("batches")
                .asInt())
        .isEqualTo(100_001);
    assertThat(query("SELECT count(*) FROM t")).isEqualTo("100001");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "convert -i ~in.csv -o", "partition -i ~in.csv --rows 1 -o", "etl -o ~x.db -i",
            "etl -i ~in.csv -o ~x.db --table",
        "etl -i ~in.csv -o ~x.db --rejects", "etl -i ~in.csv -o ~x.db -N", "etll -i ~in.csv -o",
            "etl -i ~in.csv -o ~x.db"
      })
  void aPasswordAtTheWrongFlagIsNeitherShownNorKept(String start) throws IOException {
    write("in.csv", "n\n1\n");
    for (String url :
        List.of(
            "jdbc:none:d?password=hush/",
            "postgres://u:a?hush@h/d",
            "JDBC:none://h;pwd={a}hush}",
            "jdbc:none://u:\nhush@h/")) {
      fails(2, start + " " + url, "password");
      assertThat(run(start + " " + url + " --debug").err()).doesNotContain("hush");
    }
  }

  @Test
  void rulesAlsoServeFiles() throws IOException {
    write("in.csv", "day,n\n2026-01-05,1\n2025-01-05,20\n2024-01-05,3\n");
    writeJson(
        "r.json",
        "{'version': 1, 'rules': [{'rule': 'date_part', 'column': 'day', 'part': 'year', 'as': 'year'}, {'rule': 'filter', 'column': 'n', 'at_most': 3}]}");
    succeeds("partition -i ~in.csv --rules ~r.json --key year -o ~out/");
    assertThat(read("out/year=2024/part-00000.csv")).isEqualTo("day,n,year\n2024-01-05,3,2024\n");
    assertThat(json("etl -i ~in.csv --rules ~r.json -o ~out.csv").get("records_filtered").asInt())
        .isOne();
  }

  @Test
  void failuresLeaveNoFileAndShowNoPassword() throws IOException {
    write("in.csv", "id,name,email\nx7,a,b\n");
    fails(1, CUSTOMERS + "~in.csv -o ~shop.db", "line 2", "x7");
    fails(2, CUSTOMERS + "~in.csv -o ~shop.db --if-exists upsert", "--key");
    for (String flags : List.of("--debug -o", "-o ~shop.db")) {
      assertThat(run("etl -i ~in.csv " + flags + " jdbc:none://h/d?password=a&x=hush").err())
          .contains(flags.endsWith("-o") ? "jdbc:none://h/d" : "password")
          .doesNotContain("hush");
    }
  }

  private String query(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder + "/shop.db");
        ResultSet result = connection.createStatement().executeQuery(query)) {
      return result.getString(1);
    }
  }
}
