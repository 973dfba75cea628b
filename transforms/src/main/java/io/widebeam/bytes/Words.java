package io.widebeam.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Searches byte arrays eight bytes at a time.
 *
 * <p>A word, or a block of the scanner, may reach past the end of the range that is searched, so
 * every array that comes here has {@link #SLACK} spare bytes after its content.
 */
public final class Words {
  public static final int SLACK = 64;
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /** The eight bytes at an index, with the first as the lowest. */
  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void put(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  /** The first bytes of a range, up to eight, with zeros in place of the rest; 0 if it has none. */
  public static long prefix(byte[] bytes, int from, int to) {
    return get(bytes, from) & lowBytes(to - from);
  }

  /** A mask of the lowest bytes of a word: none for a count below 1, and all for one above 7. */
  public static long lowBytes(int count) {
    // Two shifts, since one by 64 would be one by 0.
    int half = Math.max(Math.min(count, Long.BYTES), 0) << 2;
    return ~(-1L << half << half);
  }

  /** Copies a range, and may spoil the slack after its copy. */
  public static void copy(byte[] source, int from, byte[] target, int at, int length) {
    if (length > 4 * Long.BYTES || from + 4 * Long.BYTES > source.length) {
      System.arraycopy(source, from, target, at, length);
      return;
    }
    // Four words, whatever the length: short copies of uneven length mispredict in arraycopy.
    put(target, at, get(source, from));
    put(target, at + 8, get(source, from + 8));
    put(target, at + 16, get(source, from + 16));
    put(target, at + 24, get(source, from + 24));
  }

  /** Whether two ranges of one length, which is at least two words, have the same bytes. */
  public static boolean match(byte[] one, int oneFrom, byte[] other, int otherFrom, int length) {
    if (length > 4 * Long.BYTES) {
      return Arrays.equals(one, oneFrom, oneFrom + length, other, otherFrom, otherFrom + length);
    }
    // Two words from each end, which may overlap, so that no branch depends on the length.
    int last = length - 2 * Long.BYTES;
    return (differences(one, oneFrom, other, otherFrom)
            | differences(one, oneFrom + last, other, otherFrom + last))
        == 0;
  }

  /** A word that has one value in all eight bytes. */
  public static long repeat(int value) {
    return (value & 0xff) * LOW_BITS;
  }

  /** The position in its word of the first byte that is not zero. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Marks exactly the bytes of a word that are zero, each with its highest bit. */
  public static long zeros(long word) {
    return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
  }

  /** 1 for 0, and 0 for a number above it, without a branch. */
  public static int isZero(int number) {
    return (number - 1) >>> 31;
  }

  /** The index of the first {@code value} in the range, or {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, int value) {
    long pattern = repeat(value);
    for (int at = from; at < to; at += Long.BYTES) {
      long marks = firstZero(get(bytes, at) ^ pattern);
      if (marks != 0) {
        return Math.min(at + first(marks), to);
      }
    }
    return to;
  }

  /** The index of the first byte in the range that is either value, or {@code to}. */
  public static int indexOfEither(byte[] bytes, int from, int to, int one, int other) {
    long ones = repeat(one);
    long others = repeat(other);
    for (int at = from; at < to; at += Long.BYTES) {
      long word = get(bytes, at);
      long marks = firstZero(word ^ ones) | firstZero(word ^ others);
      if (marks != 0) {
        return Math.min(at + first(marks), to);
      }
    }
    return to;
  }

  /** The index of the first byte in the range that is not ASCII, or {@code to}. */
  public static int indexOfNonAscii(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long marks = get(bytes, at) & HIGH_BITS;
      if (marks != 0) {
        return Math.min(at + first(marks), to);
      }
    }
    return to;
  }

  /** Where the range starts without its leading run of {@code value}. */
  public static int skipLeading(byte[] bytes, int from, int to, int value) {
    long pattern = repeat(value);
    for (int at = from; at < to; at += Long.BYTES) {
      long others = get(bytes, at) ^ pattern;
      if (others != 0) {
        return Math.min(at + first(others), to);
      }
    }
    return to;
  }

  /** Where the range ends without its trailing run of {@code value}. */
  public static int skipTrailing(byte[] bytes, int from, int to, int value) {
    long pattern = repeat(value);
    int end = to;
    for (; end > from && end >= Long.BYTES; end -= Long.BYTES) {
      long others = get(bytes, end - Long.BYTES) ^ pattern;
      if (others != 0) {
        return Math.max(end - (Long.numberOfLeadingZeros(others) >>> 3), from);
      }
    }
    while (end > from && bytes[end - 1] == (byte) value) {
      end--;
    }
    return Math.max(end, from);
  }

  private static long differences(byte[] one, int oneAt, byte[] other, int otherAt) {
    return (get(one, oneAt) ^ get(other, otherAt))
        | (get(one, oneAt + Long.BYTES) ^ get(other, otherAt + Long.BYTES));
  }

  /** Marks the first zero byte exactly; marks above it may be false. */
  private static long firstZero(long word) {
    return (word - LOW_BITS) & ~word & HIGH_BITS;
  }
}
