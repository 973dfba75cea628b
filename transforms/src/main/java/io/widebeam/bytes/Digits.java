package io.widebeam.bytes;

import java.util.stream.LongStream;

/** Reads runs of digits a word at a time. */
public final class Digits {
  /** What {@link #parse} gives for anything but 1 to 18 digits. */
  public static final long NONE = -1;

  /** A word of zeros in ASCII. */
  public static final long ASCII = Words.repeat('0');

  private static final int MOST_DIGITS = 18;
  private static final int TWO_WORDS = 2 * Long.BYTES;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, n -> n * 10).limit(MOST_DIGITS + 1).toArray();

  private Digits() {}

  /** Ten to a power from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** The number that a range of 1 to 18 ASCII digits spells, else {@link #NONE}. */
  public static long parse(byte[] bytes, int from, int to) {
    return parse(bytes, from, to, ASCII);
  }

  /**
   * As {@link #parse(byte[], int, int)} in any encoding. Up to 16 digits, no branch depends on
   * their count.
   *
   * @param zeros a word of the encoding's zeros
   */
  public static long parse(byte[] bytes, int from, int to, long zeros) {
    int length = to - from;
    if (length < 1 || length > TWO_WORDS) {
      return parseLong(bytes, from, to, zeros);
    }
    int highLength = Math.max(length - Long.BYTES, 0);
    long high = values(bytes, from, highLength, zeros);
    long low = values(bytes, from + highLength, length - highLength, zeros);
    return areDigits(high, low) ? join(high, low) : NONE;
  }

  /** Where the run of ASCII digits that starts at {@code from} ends. */
  public static int skip(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long others = nonDigits(Words.get(bytes, at) ^ ASCII);
      if (others != 0) {
        return Math.min(at + Words.first(others), to);
      }
    }
    return to;
  }

  public static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  /** The values of up to eight digits, one a byte, at the end of a word of zeros. */
  public static long values(byte[] bytes, int from, int count, long zeros) {
    // Two shifts, since one by 64 would be one by 0.
    int half = (Long.BYTES - count) << 2;
    return (Words.get(bytes, from) ^ zeros) << half << half;
  }

  /** Marks the first byte of some {@link #values} that is above 9; marks above it may be false. */
  public static long nonDigits(long values) {
    return (values | (values + Words.repeat(0x76))) & Words.HIGH_BITS;
  }

  private static boolean areDigits(long high, long low) {
    return (nonDigits(high) | nonDigits(low)) == 0;
  }

  /** The number that two words of {@link #values} spell. */
  private static long join(long high, long low) {
    return join(high) * 100_000_000 + join(low);
  }

  /** Joins neighbours three times: eight digits, four pairs, two fours, one number. */
  public static long join(long values) {
    long pairs = ((values * (1 + (10 << 8))) >>> 8) & 0x00ff00ff00ff00ffL;
    long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000ffff0000ffffL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  private static long parseLong(byte[] bytes, int from, int to, long zeros) {
    int extra = to - from - TWO_WORDS;
    if (extra < 0 || to - from > MOST_DIGITS) {
      return NONE;
    }
    long top = values(bytes, from, extra, zeros);
    long high = values(bytes, from + extra, Long.BYTES, zeros);
    long low = values(bytes, to - Long.BYTES, Long.BYTES, zeros);
    return areDigits(high, low) && nonDigits(top) == 0
        ? join(top) * POWERS_OF_TEN[TWO_WORDS] + join(high, low)
        : NONE;
  }
}
