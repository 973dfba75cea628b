package io.widebeam.database;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.widebeam.extract.Extract;
import io.widebeam.extract.Typing;
import io.widebeam.load.Load;
import io.widebeam.load.LoadTable;
import io.widebeam.records.Rejects;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Assumptions;

/**
 * An empty database, and the ways to load and to ask it. SQLite and H2 are always there, and the
 * servers if their profiles are on.
 */
record TestDatabase(String url, Path folder) {
  static List<String> kinds() {
    return Stream.of("sqlite", "h2", "postgresql", "mariadb")
        .filter(kind -> !urlOf(kind).isEmpty())
        .toList();
  }

  static TestDatabase of(String kind, Path folder) throws SQLException {
    Assumptions.assumeTrue(kinds().contains(kind));
    TestDatabase database = new TestDatabase(urlOf(kind).replace("~", folder.toString()), folder);
    if (kind.equals("postgresql")) {
      database.execute(
          "DROP SCHEMA IF EXISTS public, other CASCADE; CREATE SCHEMA public; CREATE SCHEMA other");
    } else if (kind.equals("mariadb")) {
      database.execute("DROP DATABASE widebeam; CREATE DATABASE widebeam CHARACTER SET utf8mb4");
    }
    return database;
  }

  /** The load of the table {@code t}. */
  LoadTable table() {
    return Load.table(Database.at(url), "t");
  }

  /** Loads delimited text with a header, typed as the command would. */
  void load(String csv, LoadTable table) throws IOException {
    load(Extract.delimited().from(write(csv)), table);
  }

  /** The same with a rejects file, whose records it returns. */
  List<JsonNode> rejectsOf(String csv, LoadTable table) throws IOException {
    String rejects = write("");
    load(
        Extract.delimited().from(write(csv)).withRejects(Rejects.to(rejects).withOverwrite(true)),
        table);
    return new ObjectMapper()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(new File(rejects))
        .readAll();
  }

  String write(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "in", ".csv"), content).toString();
  }

  /** The rows of {@code t}, with bars between their values. */
  List<String> rows() throws SQLException {
    return query("SELECT * FROM \"t\" ORDER BY 1");
  }

  List<String> helperTables() throws SQLException {
    try (Sql sql = new Sql(Database.at(url))) {
      return sql.tables(null).stream().filter(name -> name.startsWith("_widebeam")).toList();
    }
  }

  void execute(String statements) throws SQLException {
    try (Connection connection = connect()) {
      connection.createStatement().executeUpdate(statements);
    }
  }

  List<String> query(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = connect();
        ResultSet result = connection.createStatement().executeQuery(query)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        url.contains("mariadb")
            ? url + "&allowMultiQueries=true&sessionVariables=sql_mode=ANSI_QUOTES"
            : url);
  }

  static void load(Extract extract, LoadTable table) {
    Pipeline pipeline = Pipeline.create();
    pipeline.apply(Typing.of(extract, table).resolve(PipelineOptionsFactory.create())).apply(table);
    pipeline.run();
  }

  private static String urlOf(String kind) {
    return switch (kind) {
      case "sqlite" -> "jdbc:sqlite:~/t.db";
      case "h2" -> "jdbc:h2:~/t";
      default -> System.getProperty(kind + ".url", "");
    };
  }
}
