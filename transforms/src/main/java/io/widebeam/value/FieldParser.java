package io.widebeam.value;

import static io.widebeam.fault.Wording.quote;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.RowList;
import io.widebeam.schema.Column;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column of text into values, a batch at a time, and rejects the records where it cannot. A
 * {@link ColumnLoop} reads the usual spellings, and a {@link ValueParser} what that leaves over.
 */
public final class FieldParser {
  private final Column column;
  private final NullValues nullValues;
  private final ColumnLoop loop;
  private final ValueParser parser;
  private final RowList leftOver;
  private final @Nullable ColumnVector values;

  public FieldParser(Column column, Notation notation, int capacity) {
    this.column = column;
    this.nullValues = new NullValues(notation.nullValues());
    this.loop = ColumnLoop.of(column.type(), notation, capacity).orElse(FieldParser::leaveAllOver);
    this.parser = ValueParser.of(column.type(), notation);
    this.leftOver = new RowList(capacity);
    this.values = column.kind() == Kind.TEXT ? null : ColumnVector.of(column.type(), capacity);
  }

  /** Sets to null the texts that stand for null, blanks aside. */
  public void markNullValues(BytesVector text, int rows) {
    nullValues.mark(text, rows);
  }

  /** The values: {@code text} itself for a text column, else a vector that the next call reuses. */
  public ColumnVector parse(BytesVector text, Batch batch) {
    markNullValues(text, batch.size());
    ColumnVector result = values == null ? text : parseInto(values, text, batch);
    if (!column.nullable()) {
      requireValues(result, batch, column.name());
    }
    return result;
  }

  /**
   * The rows of the last batch that were not null and not in a usual spelling. A usual number is up
   * to 19 digits and marks, perhaps after a sign, and ends in a digit; no usual value has blanks
   * around it.
   */
  public RowList unusualRows() {
    return leftOver;
  }

  /** Rejects the records in which a column is null. */
  public static void requireValues(ColumnVector vector, Batch batch, String column) {
    for (int row = vector.firstNull(batch.size()); row < batch.size(); row++) {
      if (vector.nulls[row]) {
        batch.reject(row, column, "there is no value, and the column is not nullable");
      }
    }
  }

  private ColumnVector parseInto(ColumnVector out, BytesVector text, Batch batch) {
    out.clear();
    System.arraycopy(text.nulls, 0, out.nulls, 0, batch.size());
    leftOver.clear();
    loop.parse(text, batch.size(), out, leftOver);
    for (int i = 0; i < leftOver.count(); i++) {
      parseCarefully(text, leftOver.get(i), out, batch);
    }
    return out;
  }

  private void parseCarefully(BytesVector text, int row, ColumnVector out, Batch batch) {
    byte[] data = text.data();
    int from = text.starts[row];
    int to = text.ends[row];
    while (from < to && isBlank(data[from])) {
      from++;
    }
    while (from < to && isBlank(data[to - 1])) {
      to--;
    }
    String problem = from == to ? null : parser.parse(data, from, to, out, row);
    out.nulls[row] = from == to || problem != null;
    if (problem != null) {
      batch.reject(row, column.name(), quote(text.getString(row)) + " " + problem);
    }
  }

  private static void leaveAllOver(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    for (int row = 0; row < rows; row++) {
      if (!text.nulls[row]) {
        leftOver.add(row);
      }
    }
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }
}
