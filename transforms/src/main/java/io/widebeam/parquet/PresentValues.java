package io.widebeam.parquet;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import java.util.BitSet;

/** Takes the nulls out of a column, so that no loop after it needs to look for any. */
final class PresentValues {
  private int[] present = {};
  private int[] absent = {};
  private LongVector longs = new LongVector(0);
  private BytesVector bytes = new BytesVector(0);
  private int count;

  /**
   * A vector that starts with the values that are not null. It is valid until the next call.
   *
   * @param nulls gets a bit for each null, from {@code firstBit} on
   */
  ColumnVector of(ColumnVector vector, int rows, BitSet nulls, int firstBit) {
    count = rows;
    if (vector.firstNull(rows) == rows) {
      return vector;
    }
    sortRows(vector.nulls, rows);
    for (int i = 0; i < rows - count; i++) {
      nulls.set(firstBit + absent[i]);
    }
    if (vector instanceof BytesVector text) {
      bytes.view(text.data());
      for (int i = 0; i < count; i++) {
        bytes.starts[i] = text.starts[present[i]];
        bytes.ends[i] = text.ends[present[i]];
      }
      return bytes;
    }
    long[] values = ((LongVector) vector).values;
    for (int i = 0; i < count; i++) {
      longs.values[i] = values[present[i]];
    }
    return longs;
  }

  /** How many values the last vector has. */
  int count() {
    return count;
  }

  /** Writes each row to both lists, and keeps it in one, which takes no branch. */
  private void sortRows(boolean[] isNull, int rows) {
    if (present.length < rows) {
      present = new int[isNull.length];
      absent = new int[isNull.length];
      longs = new LongVector(isNull.length);
      bytes = new BytesVector(isNull.length);
    }
    int nullCount = 0;
    for (int row = 0; row < rows; row++) {
      present[row - nullCount] = row;
      absent[nullCount] = row;
      nullCount += isNull[row] ? 1 : 0;
    }
    count = rows - nullCount;
  }
}
