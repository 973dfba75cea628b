package io.widebeam.scan;

import io.widebeam.bytes.Words;

/** The kernel that runs anywhere: eight bytes at a time, in a {@code long}. */
final class WordKernel implements Kernel {
  private static final long SEVEN_BITS = ~Words.HIGH_BITS;

  /** Multiplying by this lines the highest bits of all bytes up in the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  @Override
  public void markEither(byte[] data, int from, int to, byte one, byte other, long[] masks) {
    long ones = Words.repeat(one);
    long others = Words.repeat(other);
    if (one == other) {
      markEqual(data, from, to, ones, masks);
      return;
    }
    for (int block = from; block < to; block++) {
      long unmarked = 0;
      for (int i = 0; i < BLOCK; i += Long.BYTES) {
        long word = Words.get(data, block * BLOCK + i);
        unmarked = shiftIn(unmarked, (differences(word, ones) & differences(word, others)) | word);
      }
      masks[block] = ~unmarked;
    }
  }

  @Override
  public void markPairs(
      byte[] data, int from, int to, byte first, int distance, byte last, long[] masks) {
    long firsts = Words.repeat(first);
    long lasts = Words.repeat(last);
    for (int block = from; block < to; block++) {
      long unmarked = 0;
      for (int i = 0; i < BLOCK; i += Long.BYTES) {
        int at = block * BLOCK + i;
        long both = (Words.get(data, at) ^ firsts) | (Words.get(data, at + distance) ^ lasts);
        unmarked = shiftIn(unmarked, differences(both, 0) | both);
      }
      masks[block] = ~unmarked;
    }
  }

  @Override
  public void markNonAscii(byte[] data, int from, int to, long[] masks) {
    for (int block = from; block < to; block++) {
      long union = 0;
      for (int i = 0; i < BLOCK; i += Long.BYTES) {
        union |= Words.get(data, block * BLOCK + i);
      }
      long mask = 0;
      if ((union & Words.HIGH_BITS) != 0) {
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
          mask = shiftIn(mask, Words.get(data, block * BLOCK + i));
        }
      }
      masks[block] = mask;
    }
  }

  private static void markEqual(byte[] data, int from, int to, long values, long[] masks) {
    int block = from;
    // Many files have no quote at all, and ruling a value out is cheaper than placing it.
    for (; block < to && lacks(data, block, values); block++) {
      masks[block] = 0;
    }
    for (; block < to; block++) {
      long unmarked = 0;
      for (int i = 0; i < BLOCK; i += Long.BYTES) {
        long word = Words.get(data, block * BLOCK + i);
        unmarked = shiftIn(unmarked, differences(word, values) | word);
      }
      masks[block] = ~unmarked;
    }
  }

  private static boolean lacks(byte[] data, int block, long values) {
    long different = Words.HIGH_BITS;
    for (int i = 0; i < BLOCK; i += Long.BYTES) {
      long word = Words.get(data, block * BLOCK + i);
      different &= differences(word, values) | word;
    }
    return different == Words.HIGH_BITS;
  }

  /** Sets the highest bit of each byte whose other seven differ from those of the values. */
  private static long differences(long word, long values) {
    return ((word & SEVEN_BITS) ^ values) + SEVEN_BITS;
  }

  /** Moves a mask down a byte, and puts the highest bits of a word's bytes on top. */
  private static long shiftIn(long mask, long word) {
    return mask >>> Byte.SIZE | ((word & Words.HIGH_BITS) * GATHER & 0xffL << 56);
  }
}
