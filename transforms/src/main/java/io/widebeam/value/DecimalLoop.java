package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Notation;

/** Reads decimals of up to 18 digits that have no more places than their type. */
final class DecimalLoop implements ColumnLoop {
  private final Numerals numerals;
  private final long[] digits;

  // By the places that a text has: what scales its digits, and the least that do not fit.
  private final long[] factors = new long[Numerals.PLACES_BOUND];
  private final long[] limits = new long[Numerals.PLACES_BOUND];

  DecimalLoop(DataType type, Notation notation, int capacity) {
    numerals = new Numerals(notation.impliedPoint() ? null : notation.decimalMark(), capacity);
    digits = new long[capacity];
    int scale = notation.impliedPoint() ? 0 : type.scale();
    for (int places = 0; places <= scale && places < Numerals.PLACES_BOUND; places++) {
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
    numerals.read(text, rows, digits);
    scale(text.nulls, rows, out);
    numerals.drainLeftOver(text, leftOver);
  }

  private void scale(boolean[] nulls, int rows, ColumnVector out) {
    for (int row = 0; row < rows; row++) {
      int places = numerals.places(row);
      long sign = numerals.signs[row];
      if (digits[row] < 0 || digits[row] >= limits[places]) {
        numerals.leaveOver(row);
      } else if (!nulls[row]) {
        Values.setProduct(out, row, (digits[row] ^ sign) - sign, factors[places]);
      }
    }
  }
}
