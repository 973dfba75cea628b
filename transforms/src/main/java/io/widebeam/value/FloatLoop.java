package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import java.util.stream.DoubleStream;

/**
 * Reads floats without an exponent whose digits fit 53 bits. Such digits and their power of ten are
 * exact as doubles, so one division rounds correctly.
 */
final class FloatLoop implements ColumnLoop {
  private static final int EXACT_BITS = 53;
  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(Numerals.PLACES_BOUND).toArray();

  /** The bits of a double that a float lacks. */
  private static final long BEYOND_FLOAT = (1L << 29) - 1;

  private final Kind kind;
  private final Numerals numerals;

  FloatLoop(Kind kind, Notation notation, int capacity) {
    this.kind = kind;
    this.numerals = new Numerals(notation.decimalMark(), capacity);
  }

  @Override
  public void parse(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    long[] values = ((LongVector) out).values;
    numerals.read(text, rows, values);
    divide(values, rows);
    if (kind != Kind.FLOAT64) {
      narrow(values, rows);
    }
    numerals.drainLeftOver(text, leftOver);
  }

  private void divide(long[] values, int rows) {
    for (int row = 0; row < rows; row++) {
      if (values[row] >>> EXACT_BITS != 0) {
        numerals.leaveOver(row);
      }
      double magnitude = values[row] / POWERS_OF_TEN[numerals.places(row)];
      values[row] = Double.doubleToRawLongBits(magnitude) | (numerals.signs[row] << 63);
    }
  }

  /** Rounding twice errs only halfway between two floats. */
  private void narrow(long[] values, int rows) {
    for (int row = 0; row < rows; row++) {
      double exact = Double.longBitsToDouble(values[row]);
      double rounded = Values.round(kind, exact);
      if ((values[row] & BEYOND_FLOAT) == BEYOND_FLOAT / 2 + 1
          || Double.isInfinite(rounded)
          || (rounded == 0 && exact != 0)) {
        numerals.leaveOver(row);
      }
      values[row] = Double.doubleToRawLongBits(rounded);
    }
  }
}
