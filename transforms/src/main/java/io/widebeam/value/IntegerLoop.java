package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.schema.Kind;

/** Reads whole numbers of up to 19 digits, with or without a sign before them. */
final class IntegerLoop implements ColumnLoop {
  private final Numerals numerals;

  /** The bits that the magnitude of a number of the type does not have. */
  private final long excessBits;

  IntegerLoop(Kind kind, int capacity) {
    numerals = new Numerals(null, capacity);
    excessBits = ~kind.largest();
  }

  @Override
  public void parse(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    long[] values = ((LongVector) out).values;
    numerals.read(text, rows, values);
    if ((union(values, rows) & excessBits) != 0) {
      findTooLarge(values, rows);
    }
    applySigns(values, numerals.signs, rows);
    numerals.drainLeftOver(text, leftOver);
  }

  private void findTooLarge(long[] magnitudes, int rows) {
    for (int row = 0; row < rows; row++) {
      if ((magnitudes[row] & excessBits) != 0) {
        numerals.leaveOver(row);
      }
    }
  }

  private static long union(long[] values, int rows) {
    long union = 0;
    for (int row = 0; row < rows; row++) {
      union |= values[row];
    }
    return union;
  }

  private static void applySigns(long[] values, long[] signs, int rows) {
    for (int row = 0; row < rows; row++) {
      values[row] = (values[row] ^ signs[row]) - signs[row];
    }
  }
}
