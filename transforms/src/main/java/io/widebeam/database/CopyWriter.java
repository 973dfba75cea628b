package io.widebeam.database;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import io.widebeam.records.Inputs;
import io.widebeam.schema.Columns;
import io.widebeam.schema.Kind;
import io.widebeam.value.ValuePrinter;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends records in the text format of PostgreSQL's COPY. */
final class CopyWriter implements TableLoader.Sink {
  /** A COPY ends after so many rows, whose origins are kept to name one that is refused. */
  private static final int MOST_ROWS = 1 << 18;

  private static final Pattern REFUSED_LINE = Pattern.compile("COPY \\w+, \\S+ (\\d+)");

  private final Sql sql;
  private final String table;
  private final Inputs inputs;
  private final ValuePrinter[] printers;
  private final ByteBuilder buffer = new ByteBuilder();
  private final long[] origins = new long[MOST_ROWS];
  private int rows;
  private long sequence;
  private org.postgresql.copy.@Nullable CopyIn copy;

  /** Each row gets a last column that counts up from {@code sequence}, unless that is -1. */
  CopyWriter(Sql sql, String table, Columns columns, long sequence, Inputs inputs) {
    this.sql = sql;
    this.table = table;
    this.sequence = sequence;
    this.inputs = inputs;
    printers =
        columns.list().stream()
            .<ValuePrinter>map(
                column ->
                    column.kind() == Kind.TEXT
                        ? CopyWriter::printText
                        : ValuePrinter.of(column.type()))
            .toArray(ValuePrinter[]::new);
  }

  @Override
  public void write(Batch batch) throws SQLException {
    if (rows + batch.size() > MOST_ROWS) {
      finish();
    }
    for (int row = 0; row < batch.size(); row++) {
      origins[rows++] = batch.origins[row];
      print(batch, row);
    }
    if (copy == null) {
      copy =
          sql.connection
              .unwrap(org.postgresql.PGConnection.class)
              .getCopyAPI()
              .copyIn("COPY " + table + " FROM STDIN");
    }
    try {
      copy.writeToCopy(buffer.array(), 0, buffer.size());
    } catch (SQLException e) {
      throw blamingRecord(e);
    }
    buffer.clear();
  }

  void finish() throws SQLException {
    try {
      if (copy != null) {
        copy.endCopy();
      }
    } catch (SQLException e) {
      throw blamingRecord(e);
    }
    copy = null;
    rows = 0;
  }

  private void print(Batch batch, int row) {
    for (int i = 0; i < printers.length; i++) {
      ColumnVector values = batch.vector(i);
      if (values.nulls[row]) {
        buffer.append('\\');
        buffer.append('N');
      } else {
        printers[i].print(values, row, buffer);
      }
      buffer.append('\t');
    }
    if (sequence >= 0) {
      buffer.appendDigits(sequence++, 1);
    } else {
      buffer.setSize(buffer.size() - 1);
    }
    buffer.append('\n');
  }

  private SQLException blamingRecord(SQLException failure) {
    var server =
        failure instanceof org.postgresql.util.PSQLException refusal
            ? refusal.getServerErrorMessage()
            : null;
    Matcher line = REFUSED_LINE.matcher(server == null ? "" : String.valueOf(server.getWhere()));
    int row = line.find() ? Integer.parseInt(line.group(1)) - 1 : rows;
    if (server != null && row < rows && String.valueOf(failure.getSQLState()).matches("2[23].*")) {
      throw InsertLoader.refused(
          inputs,
          origins[row],
          server.getMessage()
              + " ("
              + String.valueOf(server.getWhere()).replaceFirst("^COPY \\w+, \\S+ \\d+\\W*", "")
              + ")");
    }
    return failure;
  }

  private static void printText(ColumnVector values, int row, ByteBuilder out) {
    BytesVector text = (BytesVector) values;
    byte[] data = text.data();
    int at = text.starts[row];
    int to = text.ends[row];
    if (Words.indexOfEither(data, at, to, '\\', '\t') == to
        && Words.indexOfEither(data, at, to, '\n', '\r') == to) {
      out.append(data, at, to);
      return;
    }
    for (; at < to; at++) {
      int special = "\\\t\n\r".indexOf(data[at]);
      if (special >= 0) {
        out.append('\\');
      }
      out.append(special >= 0 ? "\\tnr".charAt(special) : data[at]);
    }
  }
}
