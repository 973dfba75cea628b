package io.widebeam.database;

import static java.util.Objects.requireNonNull;

import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.storage.Scratch;
import io.widebeam.value.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQLite, in which a column's declared type only says what values are turned into where they can
 * be.
 */
final class Sqlite extends SqlDialect {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  /** What is not an integer is a double, of which SQLite gives so many digits back. */
  private static final int DOUBLE_DIGITS = 15;

  private static final Limit AS_NUMBER =
      Limit.onNumber(
              number ->
                  isLong(number)
                      || (number.stripTrailingZeros().precision() <= DOUBLE_DIGITS
                          && Math.abs(number.precision() - number.scale()) < 300))
          .exceptFor(
              type ->
                  type.kind().isInteger()
                      || type.kind().isFloat()
                      || (type.kind() == Kind.DECIMAL && type.precision() <= DOUBLE_DIGITS));

  /** SQLite would store null for NaN. */
  private static final Limit NO_NAN = Limit.toNumbers(true);

  @Override
  void configure(Properties properties) {
    properties.put("busy_timeout", String.valueOf(LONGEST_WAIT.toMillis()));
    properties.put("jdbc.get_generated_keys", "false");
    // Read, write and create, and no mutex: one thread has the connection.
    properties.put("open_mode", String.valueOf(0x2 | 0x4 | 0x8000));
  }

  @Override
  TableName find(Sql sql, String fullName) throws SQLException {
    return new TableName(null, TableName.spelling(fullName, tables(sql, null)));
  }

  @Override
  List<String> tables(Sql sql, @Nullable String schema) throws SQLException {
    return sql.column("SELECT name FROM main.sqlite_master WHERE type IN ('table', 'view')");
  }

  @Override
  Map<String, ColumnRule> columns(Sql sql, TableName table) throws SQLException {
    Map<String, ColumnRule> rules = new LinkedHashMap<>();
    for (List<String> column :
        sql.rows("SELECT name, type FROM pragma_table_info(?)", table.name())) {
      // Without a type only its values tell, and there 8 and '8' would be two keys.
      boolean holdsText =
          column.get(1).isEmpty()
              && sql.column(
                      "SELECT DISTINCT typeof(v) FROM (SELECT "
                          + sql.name(column.get(0))
                          + " AS v FROM "
                          + table.in(sql)
                          + " LIMIT 1000) WHERE v IS NOT NULL")
                  .equals(List.of("text"));
      rules.put(column.get(0), holdsText ? ColumnRule.TEXT : ruleOf(SqlType.parse(column.get(1))));
    }
    return rules;
  }

  /** In the order in which SQLite finds a column's affinity. */
  @Override
  ColumnRule ruleOf(SqlType type) {
    if (type.is("(.*\\b)?(TINY|SMALL|MEDIUM|BIG|U)?INT(EGER|\\d*)\\b.*")) {
      return ColumnRule.INTEGER.taking(Kind.BOOLEAN);
    } else if (type.is(".*INT.*")) {
      return turningIntoNumbers(type);
    } else if (type.is("DECIMAL TEXT")) {
      // Release 0.1.0 made such columns.
      return ColumnRule.decimals(type.size(), type.scale()).storedAsText();
    } else if (type.is(".*(CHAR|CLOB|TEXT).*")) {
      return ColumnRule.TEXT;
    } else if (type.is("|ANY|.*BLOB.*")) {
      return ColumnRule.ANYTHING
          .limitedBy(AS_NUMBER.exceptFor(given -> given.kind() != Kind.DECIMAL))
          .limitedBy(NO_NAN.exceptFor(given -> given.kind() == Kind.TEXT));
    } else if (type.is(".*(REAL|FLOA|DOUB).*")) {
      return ColumnRule.doubles().limitedBy(NO_NAN);
    } else if (type.is("DEC|DECIMAL|NUMERIC|NUM|NUMBER|(SMALL)?MONEY|CURRENCY")) {
      return ColumnRule.decimals(type.size(), type.scale()).limitedBy(AS_NUMBER).limitedBy(NO_NAN);
    }
    return type.is("DATE|BOOL(EAN)?|(TIMESTAMP|DATETIME).*")
        ? super.ruleOf(type.withSize(-1))
        : turningIntoNumbers(type);
  }

  /**
   * Where the type is one of text by its name, any number is a change, and else one that is spelled
   * anew.
   */
  private static ColumnRule turningIntoNumbers(SqlType type) {
    boolean meansText = type.is(".*(STR|UUID|GUID|ENUM|XML).*");
    return ColumnRule.TEXT.limitedBy(
        Limit.onText(
            text ->
                Limit.numberIn(text) == null
                    ? !text.matches("\\s*[-+]?[\\d.]{2000,}\\s*")
                    : !meansText
                        && text.length() <= DOUBLE_DIGITS
                        && text.matches(
                            "0|-?[1-9]\\d*(\\.\\d*[1-9])?|-?0\\.0{0,3}([1-9]|[1-9]\\d*[1-9])"),
            "would become a number in a column of the type "
                + type.name()
                + ". Only one whose type has the word TEXT keeps it"));
  }

  @Override
  String typeOf(DataType type, int keyColumns) {
    return type.kind() == Kind.TEXT ? "TEXT" : super.typeOf(type, keyColumns);
  }

  /** SQLite carries no delete to another table, unless it is told to. */
  @Override
  List<String> followers(Sql sql, TableName table, boolean all) {
    return List.of();
  }

  @Override
  boolean begin(Sql sql, TablePlan plan, Scratch scratch) throws SQLException, IOException {
    lock(sql);
    return super.begin(sql, plan, scratch);
  }

  @Override
  void forget(Sql sql, TablePlan plan) throws SQLException {
    lock(sql);
    super.forget(sql, plan);
  }

  /** A transaction that has begun by reading does not wait for another writer, but fails. */
  private static void lock(Sql sql) throws SQLException {
    sql.run("ROLLBACK");
    sql.run("BEGIN IMMEDIATE");
  }

  /** Others may have written a time with a T. */
  @Override
  String isParameter(String column, DataType type) {
    return type.kind() == Kind.TIMESTAMP
        ? column + " IN (?, replace(?, ' ', 'T'))"
        : column + " = ?";
  }

  /** A table can ask for conflicting rows to be dropped without a word. */
  @Override
  String onConflict() {
    return "OR ABORT ";
  }

  /** A statement of many rows halves SQLite's time, and a batch does not. */
  @Override
  int valuesPerInsert() {
    return 500;
  }

  @Override
  long countOrphans(Sql sql) throws SQLException {
    return Long.parseLong(sql.column("SELECT count(*) FROM pragma_foreign_key_check").get(0));
  }

  @Override
  RowWriter writer(Sql sql, TablePlan plan) throws SQLException {
    if (!plan.keyNames().isEmpty()
        && sql.rows(
                "EXPLAIN QUERY PLAN SELECT 1 FROM "
                    + plan.target(sql)
                    + " WHERE "
                    + plan.hasKey(sql))
            .get(0)
            .get(3)
            .startsWith("SCAN")) {
      sql.run(
          "CREATE INDEX "
              + keyIndex(sql, plan)
              + " ON "
              + plan.target(sql)
              + " ("
              + sql.names(plan.keyNames())
              + ")");
    }
    return super.writer(sql, plan);
  }

  @Override
  void finish(Sql sql, TablePlan plan) throws SQLException {
    sql.run("DROP INDEX IF EXISTS " + keyIndex(sql, plan));
  }

  @Override
  Optional<String> refusalIn(SQLException failure) {
    Matcher refusal =
        Pattern.compile("(?s)\\[SQLITE_(?:CONSTRAINT|MISMATCH|TOOBIG)[^(]*\\((.*)\\)")
            .matcher(Sql.messageOf(failure));
    return refusal.matches() ? Optional.of(refusal.group(1)) : Optional.empty();
  }

  @Override
  Binder valueBinder(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> super.valueBinder(DataType.of(Kind.INT64));
      case DATE, TIMESTAMP -> printing(type);
      case DECIMAL ->
          (statement, index, values, row) -> {
            BigDecimal number = (BigDecimal) requireNonNull(Values.get(type, values, row));
            if (isLong(number)) {
              statement.setLong(index, number.longValue());
            } else {
              statement.setDouble(index, number.doubleValue());
            }
          };
      default -> super.valueBinder(type);
    };
  }

  private static boolean isLong(BigDecimal number) {
    return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE;
  }

  private static String keyIndex(Sql sql, TablePlan plan) {
    return new HelperTables(plan).named("key").in(sql);
  }
}
