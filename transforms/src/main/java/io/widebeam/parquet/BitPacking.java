package io.widebeam.parquet;

import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import java.util.Arrays;

/** Appends numbers in as few bits as they need, the lowest first. */
final class BitPacking {
  /** So many bits fit in a word beside those of a byte that is not yet full. */
  private static final int MOST_AT_ONCE = Long.SIZE - Byte.SIZE;

  private BitPacking() {}

  /** The bits that a number needs, taken as unsigned. */
  static int widthOf(long number) {
    return Long.SIZE - Long.numberOfLeadingZeros(number);
  }

  static void appendVarint(long value, ByteBuilder out) {
    long rest = value;
    for (; (rest & ~0x7f) != 0; rest >>>= 7) {
      out.append((int) rest | 0x80);
    }
    out.append((int) rest);
  }

  /** Appends values of up to 28 bits, in whole groups of eight. Zeros are put after the last. */
  static void append(int[] values, int count, int width, ByteBuilder out) {
    int padded = (count + 7) & ~7;
    Arrays.fill(values, count, padded, 0);
    byte[] bytes = out.reserve(padded / 8 * width);
    int at = out.size();
    long pending = 0;
    int bits = 0;
    for (int i = 0; i < padded; i += 2) {
      pending |= (values[i] | (long) values[i + 1] << width) << bits;
      bits += 2 * width;
      Words.put(bytes, at, pending);
      at += bits >>> 3;
      pending >>>= bits & ~7;
      bits &= 7;
    }
    out.setSize(at);
  }

  /** Appends a multiple of eight values, each less a base. */
  static void append(long[] values, int from, int to, long base, int width, ByteBuilder out) {
    byte[] bytes = out.reserve((to - from) / 8 * width);
    int at = out.size();
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      long value = values[i] - base;
      pending |= value << bits;
      Words.put(bytes, at, pending);
      if (width <= MOST_AT_ONCE || bits + width < Long.SIZE) {
        pending >>>= (bits + width) & ~7;
      } else {
        pending = value >>> 1 >>> ~bits;
      }
      bits += width;
      at += bits >>> 3;
      bits &= 7;
    }
    out.setSize(at);
  }
}
