package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;

/** Reads whole numbers of up to 18 digits, with or without a sign before them. */
final class IntegerLoop implements ColumnLoop {
  private final long largest;

  IntegerLoop(long largest) {
    this.largest = largest;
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
      long magnitude = Digits.parse(data, start + SignedText.signLength(first), text.ends[row]);
      if (magnitude < 0 || magnitude > largest) {
        leftOver.add(row);
      }
      values[row] = SignedText.withSign(magnitude, first);
    }
  }
}
