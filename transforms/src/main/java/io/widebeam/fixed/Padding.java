package io.widebeam.fixed;

import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.scan.Marks;
import io.widebeam.schema.DatePattern;
import io.widebeam.schema.Field;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import io.widebeam.schema.PadSymbol;
import io.widebeam.schema.Slot;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes the padding off one field of every record. */
final class Padding {
  private final int pad;
  private final boolean digit;
  private final boolean left;
  private final boolean right;
  private final boolean text;
  private final boolean keepsPadding;
  private final boolean emptyIsNull;

  /** Whether a field of only zeros is a value: 0, or false. */
  private final boolean zerosAreValue;

  private final boolean number;

  /** The width below which a digit is part of a date, and no padding. */
  private final int dateWidth;

  Padding(Field field) {
    Slot slot = field.place();
    Kind kind = field.column().kind();
    pad = slot.pad().character();
    digit = slot.pad().isDigit();
    left = slot.padsLeft();
    right = slot.padsRight();
    text = kind == Kind.TEXT;
    number = kind.isNumber();
    keepsPadding = !field.notation().trim();
    emptyIsNull = !text || field.column().nullable();
    zerosAreValue = pad == '0' && (number || kind == Kind.BOOLEAN);
    dateWidth = digit && kind.isTemporal() ? widthOfDates(field) : 0;
  }

  /** The field's notation, in which a null value of -99 also stands for -0099 where zeros pad. */
  static Notation withPaddedNullValues(Field field) {
    Notation notation = field.notation();
    if (field.place().pad() != PadSymbol.ZERO || !field.column().kind().isNumber()) {
      return notation;
    }
    Stream<String> padded =
        notation.nullValues().stream()
            .filter(text -> text.matches("[-+].+") && text.length() < field.place().length())
            .map(
                text ->
                    text.charAt(0)
                        + "0".repeat(field.place().length() - text.length())
                        + text.substring(1));
    return notation.withNullValues(Stream.concat(notation.nullValues().stream(), padded).toList());
  }

  boolean isDigit() {
    return digit;
  }

  /**
   * Narrows the ranges to the values, and sets to null those that have none.
   *
   * @param nonBlanks scans the fields' array, if that is needed
   */
  void trim(BytesVector fields, int rows, Supplier<Marks> nonBlanks) {
    if (pad == ' ' && !keepsPadding) {
      trimBlanks(fields, rows, nonBlanks.get());
    } else if (pad == '0' && number && left && !right && !keepsPadding) {
      trimLeadingZeros(fields, rows);
    } else {
      for (int row = 0; row < rows; row++) {
        trimSymbol(fields, row);
      }
    }
  }

  private void trimBlanks(BytesVector fields, int rows, Marks nonBlanks) {
    // These undo the trimming of a side that keeps its blanks, without a branch.
    int leading = left || !text ? -1 : 0;
    int trailing = right || !text ? -1 : 0;
    if (fields.unionOfLastOffsets(rows) >>> 6 == 0) {
      trimNarrow(fields.starts, fields.ends, rows, nonBlanks, leading, trailing);
    } else {
      for (int row = 0; row < rows; row++) {
        int from = fields.starts[row];
        int to = trailing != 0 ? nonBlanks.afterLast(from, fields.ends[row]) : fields.ends[row];
        fields.starts[row] = leading != 0 ? nonBlanks.next(from, to) : from;
        fields.ends[row] = to;
      }
    }
    if (emptyIsNull) {
      fields.addEmptyToNulls(rows);
    }
  }

  /** Trims fields of 1 to 64 bytes, whose marks are one word. */
  private static void trimNarrow(
      int[] starts, int[] ends, int rows, Marks nonBlanks, int leading, int trailing) {
    for (int row = 0; row < rows; row++) {
      int from = starts[row];
      long marks = nonBlanks.from(from);
      int after = Long.numberOfLeadingZeros(marks << (from - ends[row]));
      int to = Math.max(ends[row] - (after & trailing), from);
      starts[row] = Math.min(from + (Long.numberOfTrailingZeros(marks) & leading), to);
      ends[row] = to;
    }
  }

  private void trimLeadingZeros(BytesVector fields, int rows) {
    byte[] data = fields.data();
    for (int row = 0; row < rows; row++) {
      int start = fields.starts[row];
      int last = fields.ends[row] - 1;
      int from = Words.skipLeading(data, start, last, '0');
      // After zeros a digit must come, but without any a sign may too.
      int least = '0' - ('0' - '+') * Words.isZero(from - start);
      if (start <= last && data[from] >= least && data[from] <= '9' && data[last] != ' ') {
        fields.starts[row] = from;
      } else {
        trimSymbol(fields, row);
      }
    }
  }

  private void trimSymbol(BytesVector fields, int row) {
    byte[] data = fields.data();
    int start = fields.starts[row];
    int end = fields.ends[row];
    if (!text) {
      start = Words.skipLeading(data, start, end, ' ');
      end = Words.skipTrailing(data, start, end, ' ');
    }
    int from = left ? Words.skipLeading(data, start, end, pad) : start;
    int to = right ? Words.skipTrailing(data, from, end, pad) : end;
    if (zerosAreValue && start < end && from == to) {
      from = start;
      to = start + 1;
    } else if (isOnlyFiller(data, from, to) && !(zerosAreValue && from < to)) {
      to = from;
      fields.nulls[row] |= emptyIsNull;
    } else if (number
        && digit
        && from > start
        && !Digits.isDigit(data[from])
        && !isLeadingSign(data, from, to)) {
      from--; // The zero of 0.5 or 0- is no padding.
    } else if (to - from < dateWidth) {
      from = left ? Math.max(start, to - dateWidth) : from;
      to = right ? Math.min(end, from + dateWidth) : to;
    }
    if (!keepsPadding) {
      fields.starts[row] = from;
      fields.ends[row] = to;
    }
  }

  private boolean isOnlyFiller(byte[] data, int from, int to) {
    int at = from;
    while (at < to && (data[at] == ' ' || data[at] == pad)) {
      at++;
    }
    return at == to;
  }

  private static boolean isLeadingSign(byte[] data, int at, int to) {
    return (data[at] == '-' || data[at] == '+') && at + 1 < to;
  }

  private static int widthOfDates(Field field) {
    DatePattern pattern = field.notation().dates();
    if (pattern == null) {
      return (field.column().kind() == Kind.DATE ? "yyyy-MM-dd" : "yyyy-MM-ddTHH:mm:ss").length();
    }
    return pattern
        .formatter()
        .format(ZonedDateTime.of(2001, 5, 1, 1, 1, 1, 0, ZoneOffset.UTC))
        .length();
  }
}
