package io.widebeam.batch;

import io.widebeam.schema.Columns;
import io.widebeam.schema.DataType;
import java.util.Arrays;

/** The values of one column of a {@link Batch}. Its arrays are open to the loops that fill them. */
public abstract sealed class ColumnVector permits LongVector, BytesVector {
  private static final boolean[] NO_NULLS = new boolean[1024];

  /** Which rows are null. The value of such a row is undefined. */
  public final boolean[] nulls;

  ColumnVector(int capacity) {
    nulls = new boolean[capacity];
  }

  /** A vector for values of a type. */
  public static ColumnVector of(DataType type, int capacity) {
    return type.isHeldAsBytes() ? new BytesVector(capacity) : new LongVector(capacity);
  }

  /** A vector for each column. */
  public static ColumnVector[] of(Columns columns, int capacity) {
    return columns.list().stream()
        .map(column -> of(column.type(), capacity))
        .toArray(ColumnVector[]::new);
  }

  /** The first null among so many rows, or that number. */
  public final int firstNull(int rows) {
    for (int from = 0; from < rows; from += NO_NULLS.length) {
      int count = Math.min(rows - from, NO_NULLS.length);
      int found = Arrays.mismatch(nulls, from, from + count, NO_NULLS, 0, count);
      if (found >= 0) {
        return from + found;
      }
    }
    return rows;
  }

  /** Gets ready to be filled anew. */
  public void clear() {}

  /** Sets a row to a copy of a value from a vector of the same type. */
  public abstract void copy(int row, ColumnVector source, int sourceRow);

  /** Moves the given rows, which ascend, to the front. */
  abstract void retain(int[] rows, int count);
}
