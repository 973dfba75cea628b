package io.widebeam.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads true/false, t/f, yes/no, y/n and 1/0 in any letter case. */
final class BooleanParser implements ValueParser {
  private static final int NONE = -1;

  /** By first character: the word that it begins, in lower case and as a little-endian number. */
  private static final long[] WORDS = new long[256];

  /** By first character: the value, or {@link #NONE}. */
  private static final byte[] VALUES = new byte[256];

  static {
    Arrays.fill(VALUES, (byte) NONE);
    for (String word : List.of("true", "yes", "1", "false", "no", "0")) {
      for (char first : new char[] {word.charAt(0), Character.toUpperCase(word.charAt(0))}) {
        WORDS[first] = Words.get(Arrays.copyOf(word.getBytes(UTF_8), Long.BYTES), 0);
        VALUES[first] = (byte) ("ty1".indexOf(word.charAt(0)) < 0 ? 0 : 1);
      }
    }
  }

  /** The {@link ColumnLoop}, which leaves digits with leading zeros over. */
  static void parseColumn(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    byte[] data = text.data();
    long[] values = ((LongVector) out).values;
    for (int row = 0; row < rows; row++) {
      if (!text.nulls[row]) {
        values[row] = valueOf(data, text.starts[row], text.ends[row]);
        if (values[row] == NONE) {
          leftOver.add(row);
        }
      }
    }
  }

  @Override
  public @Nullable String parse(byte[] text, int from, int to, ColumnVector out, int row) {
    int digit = Words.skipLeading(text, from, Math.max(to - 1, from), '0');
    int value = digit == from || Digits.isDigit(text[digit]) ? valueOf(text, digit, to) : NONE;
    if (value == NONE) {
      return "is not a Boolean (true/false, t/f, yes/no, y/n or 1/0)";
    }
    ((LongVector) out).set(row, value);
    return null;
  }

  /** By tables, not comparisons: which word comes next cannot be predicted. */
  private static int valueOf(byte[] text, int from, int to) {
    int length = to - from;
    long word = Words.get(text, from);
    int first = (int) word & 0xff;
    long lower = (word | Words.repeat(0x20)) & ((1L << (length << 3)) - 1);
    return length == 1 || (lower == WORDS[first] && length < Long.BYTES) ? VALUES[first] : NONE;
  }
}
