package io.widebeam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on the cluster that {@code src/flink-cluster start} has started. */
@org.junit.jupiter.api.condition.EnabledIfSystemProperty(named = "flink.cluster", matches = "true")
class ClusterIT extends ShellTest {
  private static final String CLUSTER = " @runner-configs/flink-cluster.args";
  private static final String JAR = ROOT + "/pipelines/target/widebeam-flink.jar ";
  private static final String FLINK_RUN = "flink-cluster run " + JAR;
  private static final String STATE = "${TMPDIR:-/tmp}/widebeam-flink-cluster";
  private static final String DATABASE = System.getProperty("postgresql.url", "");

  @Test
  void theCommandsOfItsPageWork() throws Exception {
    for (String command : LauncherIT.commandsOf(ROOT.resolve("docs/flink.md"))) {
      if (!command.matches("src/flink-cluster (start|stop)")) {
        succeeds(command.replace("src/", "").replace("pipelines/", ROOT + "/pipelines/"));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mock" + SCHEMA + "--seed 1 -o out/o.flf",
        "sort -i sample-data/orders.csv --by amount -o out/o.jsonl",
        "report -i sample-data/access.log -o out/o.csv",
        "errors -i sample-data/app.log -o out/o.csv",
        "partition -i sample-data/orders.csv --rows 2 --to parquet -o out/o/"
      })
  void flinkRunGivesWhatTheDirectRunnerDoes(String command) throws Exception {
    String direct = succeeds("widebeam " + command + " --json") + takeOutput();
    assertThat(succeeds(FLINK_RUN + command + " --json 2>/dev/null") + takeOutput())
        .isEqualTo(direct);
  }

  @Test
  void aDetachedJobPublishesByItself() throws Exception {
    assertThat(
            succeeds(
                "flink-cluster run -d "
                    + JAR
                    + "convert -i sample-data/orders.csv -o out/o.jsonl --tempLocation=tmp"))
        .contains("submitted");
    succeeds("until [ -f out/o.jsonl ] && [ -z \"$(ls -A tmp)\" ]; do sleep 0.2; done");
    assertThat(Files.readAllLines(folder.resolve("out/o.jsonl")))
        .hasSize(5)
        .first()
        .asString()
        .contains("\"id\":1,");
    assertThat(
            succeeds("flink-cluster run -d " + JAR + "count -i sample-data/app.log --pattern INFO"))
        .contains("3: INFO");
  }

  @Test
  void aDetachedJobOutlivesLaterCommands() throws Exception {
    succeeds("flink-cluster run -d " + JAR + "mock" + SCHEMA + "-n 3000000 -o out/o.flf");
    succeeds("widebeam count -i sample-data/access.log");

    succeeds("timeout 100 sh -c 'until [ -f out/o.flf ]; do sleep 0.2; done'");
    assertThat(succeeds("wc -l <out/o.flf").strip()).isEqualTo("3000000");
  }

  @Test
  void failuresAreWordedAsOnTheDirectRunner() throws Exception {
    String merge = "merge -i sample-data/orders.csv --by id:number:desc -o out/o.csv";
    assertThat(start("widebeam " + merge + CLUSTER).exits(1))
        .isEqualTo(start("widebeam " + merge).exits(1));
    assertThat(start(FLINK_RUN + "etl -i sample-data/orders.csv -o out/o.db").exits(2))
        .contains("SQLite");

    assertThat(folder.resolve("out")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "convert -i in.flf" + SCHEMA + "-o out/o.parquet",
        "partition -i in.flf" + SCHEMA + "--hash id --buckets 9 -o out/o/",
        "merge -i in.flf -i in.flf" + SCHEMA + "--by id -o out/o.csv",
        "count -i in.flf --pattern '^\\d{4}' --top all"
      })
  void aJobOutlivesATaskManager(String job) throws Exception {
    String command = "widebeam " + job + " --segment-size 128KB --tempLocation=tmp --json";
    succeeds("widebeam mock" + SCHEMA + "-n 900000 -o in.flf");
    String clean = succeeds(command) + takeOutput();
    Started run = startAndAwaitFiles(command + CLUSTER, 40);
    // Both have a slot of the job.
    replaceTaskManagers(1);
    assertThat(run.exits(0) + takeOutput()).isEqualTo(clean);
  }

  @Test
  void aLoadOutlivesATaskManager() throws Exception {
    Assumptions.assumeFalse(DATABASE.isEmpty());
    succeeds("widebeam mock" + SCHEMA + "-n 900000 -o in.flf");
    int restartsBefore = restarts();
    Started run =
        start(
            "widebeam etl -i in.flf"
                + SCHEMA
                + "--segment-size 256KB --batch-rows 4000 --table survivor --if-exists replace --json -o '"
                + DATABASE
                + "'"
                + CLUSTER);
    while (run.process().isAlive()
        && query("SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'COPY%'").equals("0")) {
      Thread.sleep(5);
    }
    // One task loads the table, and it may be on either.
    replaceTaskManagers(2);
    assertThat(run.exits(0)).contains("\"records_read\":900000,\"records_written\":900000");
    assertThat(restarts()).isGreaterThan(restartsBefore);
    assertThat(query("SELECT count(*) || '/' || count(DISTINCT id) FROM survivor"))
        .isEqualTo("900000/900000");
  }

  /** Kills the oldest ones that live, and starts as many. */
  private void replaceTaskManagers(int count) throws Exception {
    succeeds(
        """
        for file in %s/taskmanager-*.pid; do [ -e $file.killed ] || echo $file; done >living
        for file in $(head -n %d living); do kill -9 $(cat $file); touch $file.killed; done
        for _ in $(seq %d); do flink-cluster add; done
        """
            .formatted(STATE, count, count));
  }

  /** How often the cluster has restarted a job. */
  private int restarts() throws Exception {
    return Integer.parseInt(
        succeeds("sed -n '/to RESTARTING/p' " + STATE + "/jobmanager.out | wc -l").strip());
  }

  /**
   * The checksum of each output file but a manifest, which has the run's id. It empties the folder.
   */
  private String takeOutput() throws Exception {
    return succeeds(
        "find out -type f ! -name _manifest.json | sort | xargs -r cksum; rm -rf out/*");
  }

  private static String query(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(DATABASE);
        ResultSet result = connection.createStatement().executeQuery(query)) {
      return result.next() ? result.getString(1) : "";
    }
  }
}
