package io.widebeam.infer;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.schema.Kind;

/**
 * Holds a column's texts against its profile, after they have been parsed as the profile's type.
 * Nearly all can then tell it nothing new, so it is shown only the doubtful ones.
 */
final class TypeWatch {
  /**
   * By a text's first two bytes, the first as the lower: whether it has a plus or a needless zero.
   */
  private static final boolean[] LOSSY_STARTS = lossyStarts();

  private final boolean decimalCommas;
  private final Candidates candidates = new Candidates();
  private final BytesVector doubtful;
  private int count;

  TypeWatch(boolean decimalCommas, int capacity) {
    this.decimalCommas = decimalCommas;
    // A row may be in doubt for each of three reasons.
    this.doubtful = new BytesVector(3 * capacity);
  }

  /**
   * Whether the texts leave the profile's verdict as it is.
   *
   * @param unusual the rows that the parser did not find in a usual spelling
   */
  boolean holds(ColumnProfile profile, Kind kind, BytesVector texts, int rows, RowList unusual) {
    if (kind == Kind.TEXT || (kind.isFloat() && decimalCommas && !profile.knowsDecimalMark())) {
      return profile.covers(texts, rows, decimalCommas, candidates);
    }
    count = 0;
    doubtful.view(texts.data());
    for (int i = 0; i < unusual.count(); i++) {
      doubt(texts, unusual.get(i));
    }
    if (kind.isNumber()) {
      findLossyNumbers(texts, rows, kind.isFloat());
    } else if (kind == Kind.BOOLEAN) {
      findShortWords(texts, rows);
    }
    if (profile.isAllQuoted()) {
      findUnquoted(texts, rows);
    }
    return count == 0 || profile.covers(doubtful, count, decimalCommas, candidates);
  }

  /** A parser takes a plus, leading zeros, -0 and more digits than a double holds. */
  private void findLossyNumbers(BytesVector texts, int rows, boolean isFloat) {
    byte[] data = texts.data();
    int longest = isFloat ? ColumnProfile.SAFE_DIGITS : Integer.MAX_VALUE;
    for (int row = 0; row < rows; row++) {
      if (!texts.nulls[row]
          && (LOSSY_STARTS[(char) Words.getInt(data, texts.starts[row])]
              || texts.length(row) > longest)
          && !(isFloat && isPlainFraction(data, texts.starts[row], texts.ends[row]))) {
        doubt(texts, row);
      }
    }
  }

  /** Whether a text such as -0.5 is short, and needs its zero. */
  private static boolean isPlainFraction(byte[] data, int from, int to) {
    return to - from <= ColumnProfile.SAFE_DIGITS
        && data[from] == '-'
        && !Digits.isDigit(data[from + 2]);
  }

  private static boolean[] lossyStarts() {
    boolean[] starts = new boolean[1 << Character.SIZE];
    for (int second = 0; second < 1 << Byte.SIZE; second++) {
      starts['+' | (second << Byte.SIZE)] = true;
      starts['0' | (second << Byte.SIZE)] = Digits.isDigit((byte) second);
    }
    starts['-' | ('0' << Byte.SIZE)] = true;
    return starts;
  }

  /** A parser takes yes, no, single letters and digits. */
  private void findShortWords(BytesVector texts, int rows) {
    for (int row = 0; row < rows; row++) {
      if (texts.length(row) < "true".length() && !texts.nulls[row]) {
        doubt(texts, row);
      }
    }
  }

  private void findUnquoted(BytesVector texts, int rows) {
    for (int row = 0; row < rows; row++) {
      if (!texts.nulls[row] && !ColumnProfile.isQuoted(texts.data(), texts.starts[row])) {
        doubt(texts, row);
      }
    }
  }

  private void doubt(BytesVector texts, int row) {
    doubtful.starts[count] = texts.starts[row];
    doubtful.ends[count++] = texts.ends[row];
  }
}
