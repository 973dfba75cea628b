package io.widebeam.stored;

import static java.util.Objects.requireNonNull;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.schema.Field;
import io.widebeam.value.ColumnLoop;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a column of stored numbers whose digits spell dates or times. */
final class StoredDates {
  private final int width;
  private final BytesVector digits;
  private final LongVector values;
  private final RowList leftOver;
  private final @Nullable ColumnLoop loop;

  StoredDates(Field field, int capacity) {
    width = requireNonNull(field.notation().dates()).digits();
    digits = new BytesVector(capacity);
    values = new LongVector(capacity);
    leftOver = new RowList(capacity);
    loop = ColumnLoop.of(field.column().type(), field.notation(), capacity).orElse(null);
  }

  /**
   * Replaces each number with its value, or with {@link NumberCodec#INVALID} if that takes care.
   */
  void convert(long[] numbers, int rows) {
    if (loop == null) {
      Arrays.fill(numbers, NumberCodec.INVALID);
      return;
    }
    digits.clear();
    for (int row = 0; row < rows; row++) {
      ByteBuilder text = digits.open(row);
      if (numbers[row] >= 0) {
        text.appendDigits(numbers[row], width);
      }
      digits.close(row);
    }
    leftOver.clear();
    loop.parse(digits, rows, values, leftOver);
    System.arraycopy(values.values, 0, numbers, 0, rows);
    for (int i = 0; i < leftOver.count(); i++) {
      numbers[leftOver.get(i)] = NumberCodec.INVALID;
    }
  }
}
