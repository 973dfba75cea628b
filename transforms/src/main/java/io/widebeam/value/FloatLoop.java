package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import java.util.stream.IntStream;

/**
 * Reads floats of up to 16 digits and no exponent. Such digits and their power of ten are exact as
 * doubles, so one division rounds correctly.
 */
final class FloatLoop implements ColumnLoop {
  private static final double[] POWERS_OF_TEN =
      IntStream.rangeClosed(0, PointedDigits.MOST_PLACES).mapToDouble(Digits::powerOfTen).toArray();

  /** The bits of a double that a float lacks. */
  private static final long BEYOND_FLOAT = (1L << 29) - 1;

  private final Kind kind;
  private final PointedDigits numbers;

  FloatLoop(Kind kind, Notation notation) {
    this.kind = kind;
    this.numbers = new PointedDigits(notation.decimalMark());
  }

  @Override
  public void parse(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    byte[] data = text.data();
    long[] values = ((LongVector) out).values;
    for (int row = 0; row < rows; row++) {
      if (text.nulls[row]) {
        continue;
      }
      int start = text.starts[row];
      byte first = data[start];
      long parsed = numbers.parse(data, start + SignedText.signLength(first), text.ends[row]);
      double exact = PointedDigits.digits(parsed) / POWERS_OF_TEN[PointedDigits.places(parsed)];
      if (parsed == PointedDigits.NONE || (kind != Kind.FLOAT64 && !narrowsSafely(exact))) {
        leftOver.add(row);
      }
      values[row] =
          Double.doubleToRawLongBits(Values.round(kind, exact))
              | (long) SignedText.minus(first) << 63;
    }
  }

  /** Rounding twice errs only halfway between two floats. */
  private boolean narrowsSafely(double exact) {
    double narrow = Values.round(kind, exact);
    return (Double.doubleToRawLongBits(exact) & BEYOND_FLOAT) != BEYOND_FLOAT / 2 + 1
        && narrow < Double.POSITIVE_INFINITY
        && (narrow > 0 || exact == 0);
  }
}
