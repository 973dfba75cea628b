package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Notation;

/** Reads decimals of up to 16 digits that have no more places than their type. */
final class DecimalLoop implements ColumnLoop {
  private final PointedDigits numbers;
  private final boolean impliedPoint;

  // By the places that a text has: what scales its digits, and the least that do not fit.
  private final long[] factors = new long[PointedDigits.MOST_PLACES + 1];
  private final long[] limits = new long[PointedDigits.MOST_PLACES + 1];

  DecimalLoop(DataType type, Notation notation) {
    numbers = new PointedDigits(notation.decimalMark());
    impliedPoint = notation.impliedPoint();
    int scale = impliedPoint ? 0 : type.scale();
    for (int places = 0; places <= Math.min(scale, PointedDigits.MOST_PLACES); places++) {
      int missing = scale - places;
      if (missing <= DataType.LONG_PRECISION) {
        factors[places] = Digits.powerOfTen(missing);
        limits[places] =
            Digits.powerOfTen(Math.min(type.precision() - missing, DataType.LONG_PRECISION));
      }
    }
  }

  @Override
  public void parse(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    byte[] data = text.data();
    for (int row = 0; row < rows; row++) {
      if (text.nulls[row]) {
        continue;
      }
      int start = text.starts[row];
      int end = text.ends[row];
      byte first = data[start];
      int from = start + SignedText.signLength(first);
      long digits;
      int places = 0;
      if (impliedPoint) {
        digits = Digits.parse(data, from, end);
      } else {
        long parsed = numbers.parse(data, from, end);
        digits = PointedDigits.digits(parsed);
        places = PointedDigits.places(parsed);
      }
      if (digits < 0 || digits >= limits[places]) {
        leftOver.add(row);
      } else {
        Values.setProduct(out, row, SignedText.withSign(digits, first), factors[places]);
      }
    }
  }
}
