package io.widebeam.scan;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.bytes.Words;
import java.util.Arrays;

/**
 * The kernel that runs anywhere. It copies a run of blocks, turns each byte into a flag, and folds
 * the eight words of each block into its mask. The loops are so plain that the compiler gives most
 * of them vector instructions, which makes this four times as fast as one loop over words.
 */
final class WordKernel implements Kernel {
  /** Two runs of so many blocks stay in the processor's first cache. */
  private static final int RUN = 256;

  private static final int FLAG = 0x80;
  private static final byte[] NO_FLAGS = new byte[RUN * BLOCK];
  private static final ThreadLocal<byte[][]> COPIES =
      ThreadLocal.withInitial(() -> new byte[2][RUN * BLOCK]);

  @Override
  public void markEither(byte[] data, int from, int to, byte one, byte other, long[] masks) {
    byte[] flags = COPIES.get()[0];
    for (int block = from; block < to; block += RUN) {
      int length = copyRun(data, block, to, 0, flags);
      flagEither(flags, length, one, other);
      gather(flags, length, masks, block);
    }
  }

  @Override
  public void markPairs(
      byte[] data, int from, int to, byte first, int distance, byte last, long[] masks) {
    byte[] flags = COPIES.get()[0];
    byte[] later = COPIES.get()[1];
    for (int block = from; block < to; block += RUN) {
      int length = copyRun(data, block, to, 0, flags);
      copyRun(data, block, to, distance, later);
      flagPairs(flags, later, length, first, last);
      gather(flags, length, masks, block);
    }
  }

  @Override
  public void markNonAscii(byte[] data, int from, int to, long[] masks) {
    byte[] flags = COPIES.get()[0];
    for (int block = from; block < to; block += RUN) {
      int end = Math.min(block + RUN, to);
      if (isAscii(data, block, end)) {
        Arrays.fill(masks, block, end, 0);
        continue;
      }
      int length = copyRun(data, block, to, 0, flags);
      flagNonAscii(flags, length);
      gather(flags, length, masks, block);
    }
  }

  /**
   * One branch a block. With one a word, as in {@link Words#indexOfNonAscii}, this saves nothing.
   */
  private static boolean isAscii(byte[] data, int from, int to) {
    for (int at = from * BLOCK; at < to * BLOCK; at += BLOCK) {
      long union =
          Words.get(data, at)
              | Words.get(data, at + 8)
              | Words.get(data, at + 16)
              | Words.get(data, at + 24)
              | Words.get(data, at + 32)
              | Words.get(data, at + 40)
              | Words.get(data, at + 48)
              | Words.get(data, at + 56);
      if ((union & Words.HIGH_BITS) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns the length of the copy. */
  @CanIgnoreReturnValue
  private static int copyRun(byte[] data, int from, int to, int distance, byte[] copy) {
    int length = Math.min(to - from, RUN) * BLOCK;
    System.arraycopy(data, from * BLOCK + distance, copy, 0, length);
    return length;
  }

  private static void flagEither(byte[] bytes, int length, byte one, byte other) {
    for (int i = 0; i < length; i++) {
      // Of all ASCII values, only 0 gets the highest bit by taking 1 away.
      int value = bytes[i];
      bytes[i] = (byte) ((((value ^ one) - 1) | ((value ^ other) - 1)) & (value ^ FLAG) & FLAG);
    }
  }

  private static void flagPairs(byte[] bytes, byte[] later, int length, byte first, byte last) {
    for (int i = 0; i < length; i++) {
      int difference = (bytes[i] ^ first) | (later[i] ^ last);
      bytes[i] = (byte) ((difference - 1) & ~difference & FLAG);
    }
  }

  private static void flagNonAscii(byte[] bytes, int length) {
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (bytes[i] & FLAG);
    }
  }

  private static void gather(byte[] flags, int length, long[] masks, int from) {
    int to = from + length / BLOCK;
    // Many files have no quote, or nothing but ASCII.
    if (Arrays.equals(flags, 0, length, NO_FLAGS, 0, length)) {
      Arrays.fill(masks, from, to, 0);
      return;
    }
    fold(flags, masks, from, to);
    // Each mask is now a square of 8 by 8 bits that must be mirrored at its diagonal.
    swapBits(masks, from, to, 7, 0x00aa00aa00aa00aaL);
    swapBits(masks, from, to, 14, 0x0000cccc0000ccccL);
    swapBits(masks, from, to, 28, 0x00000000f0f0f0f0L);
  }

  /** Makes the flags of a block's nth word the nth bit of each byte of its mask. */
  private static void fold(byte[] flags, long[] masks, int from, int to) {
    for (int block = from, at = 0; block < to; block++, at += BLOCK) {
      masks[block] =
          (Words.get(flags, at) >>> 7)
              | (Words.get(flags, at + 8) >>> 6)
              | (Words.get(flags, at + 16) >>> 5)
              | (Words.get(flags, at + 24) >>> 4)
              | (Words.get(flags, at + 32) >>> 3)
              | (Words.get(flags, at + 40) >>> 2)
              | (Words.get(flags, at + 48) >>> 1)
              | Words.get(flags, at + 56);
    }
  }

  /** Swaps some bits of each mask with those at a distance above them. */
  private static void swapBits(long[] masks, int from, int to, int distance, long bits) {
    for (int block = from; block < to; block++) {
      long unlike = (masks[block] ^ (masks[block] >>> distance)) & bits;
      masks[block] ^= unlike ^ (unlike << distance);
    }
  }
}
