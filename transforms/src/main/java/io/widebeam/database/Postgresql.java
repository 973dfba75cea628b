package io.widebeam.database;

import static io.widebeam.fault.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.Words;
import io.widebeam.fault.RefusedException;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.storage.Scratch;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL. A load makes no table but a temporary one, since any other would be replicated. */
final class Postgresql extends SqlDialect {
  private static final int LONGEST_NAME = 63;

  private static final Limit NO_NUL =
      new Limit(
          type ->
              type.kind() != Kind.TEXT
                  ? null
                  : (values, row) -> {
                    BytesVector text = (BytesVector) values;
                    return Words.indexOf(text.data(), text.starts[row], text.ends[row], 0)
                        == text.ends[row];
                  },
          "has a NUL character, which PostgreSQL cannot store");

  /**
   * A column, with the type under its domains.
   *
   * @param bare that type without its sizes
   */
  record Attribute(String name, String type, String bare) {
    /**
     * The type of which the server can tell whether the column would change a value, if only it
     * can.
     */
    Optional<String> widerType() {
      return type.equals("money")
          ? Optional.of("numeric")
          : Optional.of(bare)
              .filter(unused -> !type.equals(bare) && type.matches("interval.*|.*\\[]"));
    }
  }

  @Override
  void configure(Properties properties) {
    properties.put("ApplicationName", "widebeam");
    properties.put("tcpKeepAlive", "true");
    String password = System.getenv("PGPASSWORD");
    if (password != null) {
      properties.putIfAbsent("password", password);
    }
  }

  /** Else a local time that goes into a column of instants would depend on the worker's zone. */
  @Override
  List<String> settings() {
    return List.of("SET TIME ZONE 'UTC'");
  }

  @Override
  TableName find(Sql sql, String fullName) throws SQLException {
    if (fullName.contains(".")) {
      return super.find(sql, fullName);
    }
    List<List<String>> onPath =
        sql.rows(
            "SELECT relname, nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = ANY (current_schemas(false)) AND relkind IN ('r', 'p', 'v', 'f', 'm') ORDER BY array_position(current_schemas(false), nspname)");
    String name = TableName.spelling(fullName, onPath.stream().map(table -> table.get(0)).toList());
    Optional<String> schema =
        onPath.stream()
            .filter(table -> table.get(0).equals(name))
            .map(table -> table.get(1))
            .findFirst();
    return new TableName(schema.isPresent() ? schema.get() : defaultSchema(sql), name);
  }

  @Override
  Map<String, ColumnRule> columns(Sql sql, TableName table) throws SQLException {
    Map<String, ColumnRule> rules = new LinkedHashMap<>();
    attributes(sql, table)
        .forEach(column -> rules.put(column.name(), ruleOf(SqlType.parse(column.type()))));
    return rules;
  }

  static List<Attribute> attributes(Sql sql, TableName table) throws SQLException {
    return sql
        .rows(
            """
            WITH RECURSIVE typed(place, name, type, sizes) AS (
              SELECT attnum, attname, atttypid, atttypmod FROM pg_attribute
                WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
              UNION ALL
              SELECT place, name, typbasetype, typtypmod FROM typed JOIN pg_type t ON t.oid = type AND typtype = 'd')
            SELECT name, format_type(type, sizes), format_type(type, -1)
              FROM typed JOIN pg_type t ON t.oid = type AND typtype <> 'd' ORDER BY place
            """,
            table.in(sql))
        .stream()
        .map(row -> new Attribute(row.get(0), row.get(1), row.get(2)))
        .toList();
  }

  @Override
  ColumnRule ruleOf(SqlType type) {
    ColumnRule rule;
    if (type.is("MONEY")) {
      rule = ColumnRule.decimals(-1, 0).limitedBy(Limit.toNumbers(false));
    } else if (type.is("DOUBLE PRECISION")) {
      rule = ColumnRule.floats(Kind.FLOAT64);
    } else if (type.is("OID")) {
      rule =
          ColumnRule.INTEGER.limitedBy(
              Limit.onText(text -> !text.contains("-"), "is negative, and its column is not"));
    } else if (type.is("NAME|\"CHAR\"")) {
      int bytes = type.is("NAME") ? LONGEST_NAME : 1;
      rule =
          ColumnRule.TEXT.limitedBy(
              Limit.onText(
                  text -> text.getBytes(UTF_8).length <= bytes, "is longer than its column"));
    } else if (type.is("INTERVAL.*|TIME.*\\[]|TS(TZ)?(MULTI)?RANGE")) {
      rule =
          ColumnRule.TEXT.limitedBy(
              Limit.onText(
                  text -> !text.matches("(?s).*\\.\\d{6}0*[1-9].*"),
                  "is finer than a microsecond"));
    } else if (type.is("DATE(\\[]|(MULTI)?RANGE)")) {
      rule =
          ColumnRule.TEXT.limitedBy(
              Limit.onText(text -> !text.contains(":"), "would lose its time of day"));
    } else if (type.is("(REAL|DOUBLE PRECISION)\\[]")) {
      Kind kind = type.is("REAL.*") ? Kind.FLOAT32 : Kind.FLOAT64;
      rule =
          ColumnRule.TEXT.limitedBy(
              Limit.onText(
                  text ->
                      Stream.of(text.split("[{},\"]", -1))
                          .allMatch(number -> Limit.survives(number, kind)),
                  "would be rounded by its column"));
    } else {
      rule = super.ruleOf(type);
    }
    return rule.limitedBy(NO_NUL);
  }

  @Override
  String typeOf(DataType type, int keyColumns) {
    return type.kind() == Kind.TEXT ? "TEXT" : super.typeOf(type, keyColumns);
  }

  @Override
  void checkName(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new RefusedException(
          "The name "
              + quote(name)
              + " is over PostgreSQL's limit of 63 bytes. Shorten it, as with a rename rule.");
    }
  }

  @Override
  void check(Sql sql, Table table, TableMode mode) throws SQLException {
    boolean changesRows = mode instanceof TableMode.Replace || mode instanceof TableMode.Upsert;
    // The bits are those of a trigger for each row, before an insert.
    if (changesRows
        && holds(
            sql,
            table.name(),
            "relkind = 'r' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid) AND (relhasrules OR EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgtype & 7 = 7))")) {
      throw new RefusedException(
          "A trigger or rule of the "
              + table
              + " may send rows on to the tables that inherit from it, where they would be doubled. Load one of those, or use --if-exists append.");
    }
    super.check(sql, table, mode);
  }

  @Override
  List<String> followers(Sql sql, TableName table, boolean all) throws SQLException {
    return sql.column(
        "WITH RECURSIVE own(id) AS (SELECT to_regclass(?)::oid UNION SELECT inhrelid FROM pg_inherits JOIN own ON inhparent = id JOIN pg_class c ON c.oid = inhrelid AND relispartition) SELECT conrelid::regclass FROM pg_constraint WHERE confrelid IN (TABLE own) AND confdeltype IN ('c', 'n', 'd')"
            + (all ? " AND conrelid NOT IN (TABLE own)" : ""),
        table.in(sql));
  }

  /** The server knows what has become of the transaction that the last attempt has noted. */
  @Override
  boolean begin(Sql sql, TablePlan plan, Scratch scratch) throws SQLException, IOException {
    sql.run("SELECT pg_advisory_xact_lock(" + Long.parseLong(plan.runId(), 16) + ")");
    String note = scratch.path("transaction");
    if (scratch.volume().exists(note)
        && sql.column(
                "SELECT txid_status(?::bigint)", new String(scratch.volume().read(note), UTF_8))
            .contains("committed")) {
      return false;
    }
    scratch.put(note, sql.column("SELECT txid_current()").get(0).getBytes(UTF_8));
    if (plan.table().exists() && !(plan.mode() instanceof TableMode.Append)) {
      // Readers go on seeing the old rows.
      sql.run("LOCK TABLE " + ownRows(sql, plan.table().name()) + " IN SHARE ROW EXCLUSIVE MODE");
    }
    return true;
  }

  @Override
  void forget(Sql sql, TablePlan plan) {}

  /** A subscriber that lacks a new table would stop at its first row, unless that is not logged. */
  @Override
  void create(Sql sql, TableName table, String columns) throws SQLException {
    boolean isPublished = !sql.column("SELECT 1 FROM pg_publication").isEmpty();
    sql.run(
        "CREATE "
            + (isPublished ? "UNLOGGED " : "")
            + "TABLE "
            + table.in(sql)
            + " ("
            + columns
            + ")");
  }

  /** The partitions of a table are its own rows, and the tables that inherit from it are not. */
  @Override
  String ownRows(Sql sql, TableName table) throws SQLException {
    return (holds(sql, table, "relkind = 'r'") ? "ONLY " : "") + table.in(sql);
  }

  @Override
  RowWriter writer(Sql sql, TablePlan plan) throws SQLException {
    // Else the commit would fail for a row, without saying which. A replace may need the foreign
    // keys that refer to the table deferred.
    List<String> constraints =
        plan.mode() instanceof TableMode.Replace
            ? sql.column(
                "SELECT format('%s.%I', connamespace::regnamespace, conname) FROM pg_constraint WHERE conrelid = to_regclass(?) AND condeferrable AND confrelid <> conrelid",
                plan.target(sql))
            : List.of("ALL");
    if (!constraints.isEmpty()) {
      sql.run("SET CONSTRAINTS " + String.join(", ", constraints) + " IMMEDIATE");
    }
    List<Attribute> checked =
        attributes(sql, plan.table().name()).stream()
            .filter(
                column -> column.widerType().isPresent() && plan.names().contains(column.name()))
            .toList();
    return plan.keyNames().isEmpty()
            && checked.isEmpty()
            && holds(
                sql,
                plan.table().name(),
                "relkind IN ('r', 'p') AND NOT relhasrules AND NOT relrowsecurity")
        ? new CopyWriter(sql, plan.target(sql), plan)
        : new StagingWriter(sql, plan, checked);
  }

  @Override
  Optional<String> refusalIn(SQLException failure) {
    ServerErrorMessage said =
        failure instanceof PSQLException refusal ? refusal.getServerErrorMessage() : null;
    if (said == null) {
      return Optional.empty();
    }
    String state = String.valueOf(said.getSQLState());
    // A trigger's exception, a value that is too large for an index, and an extension's syntax
    // error.
    if (super.refusalIn(failure).isEmpty()
        && !state.matches("P0001|54000")
        && !(state.equals("42601") && String.valueOf(said.getWhere()).startsWith("COPY "))) {
      return Optional.empty();
    }
    return Optional.of(
        StagingWriter.TABLE.equals(said.getTable())
            ? "the value of "
                + quote(String.valueOf(said.getConstraint()))
                + " would be rounded or cut by its column"
            : String.valueOf(said.getMessage()));
  }

  @Override
  void finish(Sql sql, TablePlan plan) throws SQLException {
    if (!plan.table().exists()) {
      sql.run("ALTER TABLE " + plan.target(sql) + " SET LOGGED");
    }
    for (List<String> sequence :
        sql.rows(
            """
            SELECT attname, seqrelid::regclass, seqincrement > 0, seqmin, seqmax FROM pg_attribute a, pg_sequence
              WHERE attrelid = to_regclass(?) AND atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype, 'numeric'::regtype)
              AND seqrelid IN (
                SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum
                UNION ALL
                SELECT refobjid FROM pg_attrdef d JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid
                  WHERE adrelid = attrelid AND adnum = attnum)
            """,
            plan.target(sql))) {
      if (plan.names().contains(sequence.get(0))) {
        advance(sql, plan, sequence);
      }
    }
  }

  /** Without a type, so that it also compares with an enum or a UUID. */
  @Override
  Binder valueBinder(DataType type) {
    return type.kind() == Kind.TEXT
        ? (statement, index, values, row) ->
            statement.setObject(index, ((BytesVector) values).getString(row), Types.OTHER)
        : super.valueBinder(type);
  }

  /** Moves a sequence past the ids in its column that it could still give, and never back. */
  private static void advance(Sql sql, TablePlan plan, List<String> sequence) throws SQLException {
    String column = sql.name(sequence.get(0));
    boolean ascends = sequence.get(2).startsWith("t");
    sql.rows(
        "SELECT setval(?::regclass, id::bigint) FROM "
            + sequence.get(1)
            + ", (SELECT "
            + (ascends ? "max(" : "min(")
            + column
            + ") AS id FROM "
            + plan.target(sql)
            + " WHERE "
            + column
            + " BETWEEN ?::bigint AND ?::bigint) loaded WHERE id "
            + (ascends ? ">=" : "<=")
            + " last_value AND (id <> last_value OR NOT is_called)",
        sequence.get(1),
        sequence.get(3),
        sequence.get(4));
  }

  /** Whether a condition holds for a table's row of {@code pg_class c}. */
  private static boolean holds(Sql sql, TableName table, String condition) throws SQLException {
    return !sql.column(
            "SELECT 1 FROM pg_class c WHERE c.oid = to_regclass(?) AND " + condition, table.in(sql))
        .isEmpty();
  }
}
