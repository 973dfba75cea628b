package io.widebeam.database;

import static io.widebeam.fault.Wording.quote;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.fault.RefusedException;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.storage.Scratch;
import io.widebeam.value.ValuePrinter;
import io.widebeam.value.Values;
import java.io.IOException;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What databases differ in, with the answers for one of which only JDBC is known. */
sealed class SqlDialect permits Sqlite, Postgresql, Mariadb {
  private static final Pattern CLOCK =
      Pattern.compile("(?i)\\s*-?\\d+(:\\d\\d?){1,2}(\\.\\d+)?( ?[ap]m)?\\s*");

  private static final Pattern ZONED_CLOCK =
      Pattern.compile(CLOCK.pattern() + "([-+][\\d:]+|[a-z]+)?\\s*");

  /** Binds values of one type, in one thread. */
  @FunctionalInterface
  interface Binder {
    void bind(PreparedStatement statement, int index, ColumnVector values, int row)
        throws SQLException;
  }

  void configure(Properties properties) {}

  /** The statements that each connection starts with. */
  List<String> settings() {
    return List.of();
  }

  /** Looks a table up. One that differs only in letter case is taken if there is no exact one. */
  TableName find(Sql sql, String fullName) throws SQLException {
    int dot = fullName.indexOf('.');
    String schema =
        dot < 0 ? defaultSchema(sql) : TableName.spelling(fullName.substring(0, dot), schemas(sql));
    return new TableName(
        schema, TableName.spelling(fullName.substring(dot + 1), tables(sql, schema)));
  }

  @Nullable String defaultSchema(Sql sql) throws SQLException {
    return sql.connection.getSchema();
  }

  List<String> schemas(Sql sql) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet schemas = sql.connection.getMetaData().getSchemas()) {
      while (schemas.next()) {
        names.add(schemas.getString("TABLE_SCHEM"));
      }
    }
    return names;
  }

  List<String> tables(Sql sql, @Nullable String schema) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet tables =
        sql.connection.getMetaData().getTables(sql.connection.getCatalog(), schema, "%", null)) {
      while (tables.next()) {
        // To the driver the schema is a pattern.
        if (schema == null || schema.equals(tables.getString("TABLE_SCHEM"))) {
          names.add(tables.getString("TABLE_NAME"));
        }
      }
    }
    return names;
  }

  /** The rule of each of a table's columns, in their order. */
  Map<String, ColumnRule> columns(Sql sql, TableName table) throws SQLException {
    Map<String, ColumnRule> rules = new LinkedHashMap<>();
    try (Statement statement = sql.connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT * FROM " + table.in(sql) + " WHERE 1 = 0")) {
      ResultSetMetaData described = none.getMetaData();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        SqlType type =
            new SqlType(
                SqlType.parse(described.getColumnTypeName(i)).name(),
                described.getPrecision(i),
                described.getScale(i));
        rules.put(
            described.getColumnName(i),
            ruleOf(type.is("(DATE)?TIME.*") ? type.withSize(type.scale()) : type));
      }
    }
    return rules;
  }

  ColumnRule ruleOf(SqlType type) {
    int fraction = type.size() < 0 ? 6 : type.size();
    if (type.is("DEC|DECIMAL|NUMERIC|NUMBER")) {
      return ColumnRule.decimals(type.size(), type.scale());
    } else if (type.is("(TINY|SMALL|MEDIUM|BIG)?(INT[248]?|INTEGER|SERIAL)")) {
      return ColumnRule.INTEGER;
    } else if (type.is("MONEY")) {
      return ColumnRule.decimals(19, Math.max(type.scale(), 2));
    } else if (type.is("REAL|FLOAT[48]?|DOUBLE( PRECISION)?")) {
      return type.is("REAL|FLOAT4") ? ColumnRule.floats(Kind.FLOAT32) : ColumnRule.doubles();
    } else if (type.is("(TIMESTAMP|DATETIME)[^\\[]*")) {
      return ColumnRule.timestamps(type.is(".*(TZ|WITH TIME ZONE|OFFSET)"), fraction);
    } else if (type.is("TIME( WITHOUT TIME ZONE)?")) {
      return ColumnRule.TEXT
          .limitedBy(
              Limit.onText(
                  text -> CLOCK.matcher(text).matches(),
                  "is not a time of day alone, such as 18:30:00"))
          .limitedBy(Limit.toFraction(fraction));
    } else if (type.is("TIME WITH TIME ZONE")) {
      return ColumnRule.TEXT
          .limitedBy(
              Limit.onText(
                  text -> ZONED_CLOCK.matcher(text).matches(),
                  "is not a time of day alone, such as 18:30:00+01"))
          .limitedBy(Limit.toFraction(fraction));
    } else if (type.is("N?(VAR)?CHAR2?|CHARACTER( VARYING)?") && type.size() > 0) {
      return ColumnRule.TEXT.limitedBy(Limit.toLength(type.size()));
    }
    return type.is("DATE")
        ? ColumnRule.of(DataType.of(Kind.DATE))
        : type.is("BOOL(EAN)?") ? ColumnRule.of(DataType.of(Kind.BOOLEAN)) : ColumnRule.TEXT;
  }

  /**
   * The type of a new column.
   *
   * @param keyColumns how many the table's key has, if this is one of them; else 0
   */
  String typeOf(DataType type, int keyColumns) {
    return switch (type.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case INT16 -> "SMALLINT";
      case INT32 -> "INTEGER";
      case INT64 -> "BIGINT";
      case FLOAT16, FLOAT32 -> "REAL";
      case FLOAT64 -> "DOUBLE PRECISION";
      case DECIMAL -> "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
      case DATE -> "DATE";
      case TIMESTAMP -> type.utc() ? "TIMESTAMP WITH TIME ZONE" : "TIMESTAMP";
      case TEXT -> "VARCHAR(4000)";
    };
  }

  /** Refuses a name of a new table or column that the database would change. */
  void checkName(String name) {}

  /** Refuses a load that could not be undone, or would change other tables. */
  void check(Sql sql, Table table, TableMode mode) throws SQLException {
    if (!sql.connection.getMetaData().supportsTransactions()) {
      throw new RefusedException(
          table.database() + " has no transactions, so a load that fails could not be undone.");
    }
    if (table.exists() && mode instanceof TableMode.Replace replace) {
      List<String> followers = followers(sql, table.name(), replace.where() == null);
      if (!followers.isEmpty()) {
        throw new RefusedException(
            "Replacing rows of "
                + table
                + " would change others of "
                + quote(followers.get(0))
                + " through a foreign key. Use --if-exists upsert.");
      }
    }
  }

  /** The tables whose rows change when all or some of a table's are deleted. */
  List<String> followers(Sql sql, TableName table, boolean all) throws SQLException {
    List<String> followers = new ArrayList<>();
    try (ResultSet keys =
        sql.connection
            .getMetaData()
            .getExportedKeys(sql.connection.getCatalog(), table.schema(), table.name())) {
      while (keys.next()) {
        int rule = keys.getInt("DELETE_RULE");
        boolean itself =
            new TableName(keys.getString("FKTABLE_SCHEM"), keys.getString("FKTABLE_NAME"))
                .equals(table);
        if (rule != DatabaseMetaData.importedKeyRestrict
            && rule != DatabaseMetaData.importedKeyNoAction
            && !(all && itself)) {
          followers.add(keys.getString("FKTABLE_NAME"));
        }
      }
    }
    return followers;
  }

  /**
   * Starts the transaction of a load, and waits for any other attempt of it to end.
   *
   * @return false if one has committed
   */
  boolean begin(Sql sql, TablePlan plan, Scratch scratch) throws SQLException, IOException {
    return new HelperTables(plan).enter(sql);
  }

  /** Drops what {@link #begin} has made. */
  void forget(Sql sql, TablePlan plan) throws SQLException {
    new HelperTables(plan).drop(sql);
  }

  /** Creates a table, given what stands between the parentheses. */
  void create(Sql sql, TableName table, String columns) throws SQLException {
    sql.run("CREATE TABLE " + table.in(sql) + " (" + columns + ")");
  }

  void rename(Sql sql, TableName table, TableName wanted) throws SQLException {
    sql.run("ALTER TABLE " + table.in(sql) + " RENAME TO " + sql.name(wanted.name()));
  }

  /** What stands for a table's own rows in an UPDATE or DELETE. */
  String ownRows(Sql sql, TableName table) throws SQLException {
    return table.in(sql);
  }

  /**
   * The condition that a column has the value of a parameter, which may stand in it several times.
   */
  String isParameter(String column, DataType type) {
    return column + " = ?";
  }

  /** What follows INSERT and UPDATE. */
  String onConflict() {
    return "";
  }

  /** How many values one INSERT should have; with 1, rows are sent as a batch. */
  int valuesPerInsert() {
    return 1;
  }

  /** How many rows break a foreign key, if the database does not mind that itself. */
  long countOrphans(Sql sql) throws SQLException {
    return 0;
  }

  RowWriter writer(Sql sql, TablePlan plan) throws SQLException {
    return new StatementWriter(sql, plan);
  }

  /** What is wrong with a row, if a statement has failed for one, and not for another reason. */
  Optional<String> refusalIn(SQLException failure) {
    return String.valueOf(failure.getSQLState()).matches("(2[23]|4[45]).*")
        ? Optional.of(Sql.messageOf(failure))
        : Optional.empty();
  }

  /** Whether a row was refused since the one that it refers to is not there. */
  boolean isOrphan(SQLException refusal) {
    return String.valueOf(refusal.getSQLState()).matches("2350[36]");
  }

  boolean refersToItself(Sql sql, TableName table) throws SQLException {
    try (ResultSet keys =
        sql.connection
            .getMetaData()
            .getImportedKeys(sql.connection.getCatalog(), table.schema(), table.name())) {
      while (keys.next()) {
        if (table.name().equals(keys.getString("PKTABLE_NAME"))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Leaves a table sound whose rows have been written, before they are committed. */
  void finish(Sql sql, TablePlan plan) throws SQLException {}

  final Binder binder(DataType type) {
    Binder binder = valueBinder(type);
    int nullType = nullTypeOf(type);
    return (statement, index, values, row) -> {
      if (values.nulls[row]) {
        statement.setNull(index, nullType);
      } else {
        binder.bind(statement, index, values, row);
      }
    };
  }

  Binder valueBinder(DataType type) {
    if (type.kind() == Kind.TEXT) {
      return (statement, index, values, row) ->
          statement.setString(index, ((BytesVector) values).getString(row));
    } else if (type.kind().isInteger()) {
      return (statement, index, values, row) ->
          statement.setLong(index, ((LongVector) values).values[row]);
    }
    return (statement, index, values, row) -> {
      Object value = Values.get(type, values, row);
      statement.setObject(
          index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
    };
  }

  /** Binds values as they print, but with a blank before a time, as SQL writes it. */
  static Binder printing(DataType type) {
    ValuePrinter printer = ValuePrinter.of(type);
    ByteBuilder text = new ByteBuilder();
    return (statement, index, values, row) -> {
      text.clear();
      printer.print(values, row, text);
      statement.setString(index, text.toString().replace('T', ' '));
    };
  }

  private static int nullTypeOf(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Types.BOOLEAN;
      case INT16, INT32, INT64 -> Types.BIGINT;
      case FLOAT16, FLOAT32, FLOAT64 -> Types.DOUBLE;
      case DECIMAL -> Types.DECIMAL;
      case DATE -> Types.DATE;
      case TIMESTAMP -> Types.TIMESTAMP;
      case TEXT -> Types.VARCHAR;
    };
  }
}
