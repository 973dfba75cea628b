package io.widebeam.scan;

import io.widebeam.bytes.Words;
import java.util.Arrays;

/**
 * A bit for each byte of an array, set for the bytes of one kind within the range that was scanned
 * last. Indexes are those of the array, which needs {@link Words#SLACK}.
 */
public final class Marks {
  private static final int BLOCK = Kernel.BLOCK;

  private long[] masks = {};
  private int firstBlock;
  private int endBlock;

  /** Marks an ASCII value. */
  public void scanFor(byte[] data, int from, int to, int value) {
    scanForEither(data, from, to, value, value);
  }

  /** Marks all but an ASCII value. */
  public void scanForOthersThan(byte[] data, int from, int to, int value) {
    scanFor(data, from, to, value);
    for (int block = firstBlock; block < endBlock; block++) {
      masks[block] = ~masks[block];
    }
    clip(from, to);
  }

  /** Marks two ASCII values. */
  public void scanForEither(byte[] data, int from, int to, int one, int other) {
    cover(from, to);
    kernel().markEither(data, firstBlock, endBlock, (byte) one, (byte) other, masks);
    clip(from, to);
  }

  /** Marks where an ASCII text may start, since its first and last byte are in place. */
  public void scanForEndsOf(byte[] data, int from, int to, byte[] text) {
    int distance = text.length - 1;
    int lastStart = Math.max(to - distance, from);
    cover(from, lastStart);
    kernel().markPairs(data, firstBlock, endBlock, text[0], distance, text[distance], masks);
    clip(from, lastStart);
  }

  /** Marks the bytes above 127. */
  public void scanForNonAscii(byte[] data, int from, int to) {
    cover(from, to);
    kernel().markNonAscii(data, firstBlock, endBlock, masks);
    clip(from, to);
  }

  /** Takes the range of other marks, and has none in it. */
  public void coverAs(Marks other) {
    cover(other.firstBlock * BLOCK, other.endBlock * BLOCK);
    Arrays.fill(masks, firstBlock, endBlock + 1, 0);
  }

  /** Marks each byte that follows one of the other marks. */
  public void markAfter(Marks other) {
    coverAs(other);
    long carry = 0;
    for (int block = firstBlock; block < endBlock; block++) {
      masks[block] = other.masks[block] << 1 | carry;
      carry = other.masks[block] >>> 63;
    }
  }

  /** The first block of the range. Block n has the marks of 64 bytes from index 64 n. */
  public int firstBlock() {
    return firstBlock;
  }

  /** The block after the range. It has no marks. */
  public int endBlock() {
    return endBlock;
  }

  public long block(int block) {
    return masks[block];
  }

  public void setBlock(int block, long mask) {
    masks[block] = mask;
  }

  public boolean isEmpty() {
    for (int block = firstBlock; block < endBlock; block++) {
      if (masks[block] != 0) {
        return false;
      }
    }
    return true;
  }

  public boolean has(int index) {
    return (masks[index >>> 6] >>> index & 1) != 0;
  }

  public void set(int index) {
    masks[index >>> 6] |= 1L << index;
  }

  public void unset(int index) {
    masks[index >>> 6] &= ~(1L << index);
  }

  /** The marks of the 64 bytes from an index in the range. */
  public long from(int index) {
    int block = index >>> 6;
    // Two shifts, since one by 64 would be one by 0.
    return masks[block] >>> index | masks[block + 1] << 1 << ~index;
  }

  /** The index of the first mark in a part of the range, or {@code to}. */
  public int next(int from, int to) {
    for (int at = from; at < to; at += BLOCK) {
      long marks = from(at);
      if (marks != 0) {
        return Math.min(at + Long.numberOfTrailingZeros(marks), to);
      }
    }
    return to;
  }

  /** The index after the last mark in a part of the range, or {@code from}. */
  public int afterLast(int from, int to) {
    int after = from;
    // Forward through all, so that no branch depends on where the last is.
    for (int at = from; at < to; at += BLOCK) {
      int length = BLOCK - Long.numberOfLeadingZeros(from(at) & lowest(to - at));
      after = Math.max(after, (at + length) & -length >> 31);
    }
    return after;
  }

  /** Takes away the marks in a part of the range. */
  public void clear(int from, int to) {
    for (int at = from; at < to; at = (at | (BLOCK - 1)) + 1) {
      masks[at >>> 6] &= ~(lowest(to - at) << at);
    }
  }

  /** A mask of the lowest bits: at least one, and all if the count is above 64. */
  private static long lowest(int count) {
    return -1L >>> -Math.min(count, BLOCK);
  }

  private Kernel kernel() {
    return Kernels.toScan(endBlock - firstBlock);
  }

  private void cover(int from, int to) {
    firstBlock = from / BLOCK;
    endBlock = from == to ? firstBlock : (to - 1) / BLOCK + 1;
    if (masks.length < endBlock + 2) {
      masks = new long[Math.max(endBlock + 2, masks.length * 3 / 2)];
    }
  }

  private void clip(int from, int to) {
    masks[firstBlock] &= -1L << from;
    masks[endBlock] = 0;
    masks[to / BLOCK] &= (1L << to) - 1;
  }
}
