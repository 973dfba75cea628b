package io.widebeam.parquet;

import io.widebeam.bytes.ByteBuilder;
import java.util.Arrays;

/** Parquet's DELTA_BINARY_PACKED: the steps between integers, in as few bits as they need. */
final class DeltaPacking {
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK = 128;
  private static final int BLOCK = MINIBLOCKS * MINIBLOCK;

  private final long[] deltas = new long[BLOCK];

  /**
   * Appends at least one value.
   *
   * @param bits 32 or 64: the width of the column's type, at which steps wrap around
   */
  void append(long[] values, int count, int bits, ByteBuilder out) {
    BitPacking.appendVarint(BLOCK, out);
    BitPacking.appendVarint(MINIBLOCKS, out);
    BitPacking.appendVarint(count, out);
    appendSigned(values[0], out);
    for (int from = 1; from < count; from += BLOCK) {
      int size = Math.min(count - from, BLOCK);
      appendBlock(size, takeDeltas(values, from, size, Long.SIZE - bits), out);
    }
  }

  /** Returns the least. */
  private long takeDeltas(long[] values, int from, int size, int unusedBits) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < size; i++) {
      long delta = (values[from + i] - values[from + i - 1]) << unusedBits >> unusedBits;
      deltas[i] = delta;
      // A new least is rare, so this branch costs less than a chain of minimums.
      if (delta < least) {
        least = delta;
      }
    }
    return least;
  }

  private void appendBlock(int size, long least, ByteBuilder out) {
    Arrays.fill(deltas, size, BLOCK, least);
    appendSigned(least, out);
    int widthAt = out.size();
    out.appendRepeated(0, MINIBLOCKS);
    for (int from = 0; from < size; from += MINIBLOCK) {
      int width = widthFrom(from, least);
      out.array()[widthAt++] = (byte) width;
      if (width > 0) {
        BitPacking.append(deltas, from, from + MINIBLOCK, least, width, out);
      }
    }
  }

  private int widthFrom(int from, long least) {
    long union = 0;
    for (int i = from; i < from + MINIBLOCK; i++) {
      union |= deltas[i] - least;
    }
    return BitPacking.widthOf(union);
  }

  private static void appendSigned(long value, ByteBuilder out) {
    BitPacking.appendVarint(value << 1 ^ value >> 63, out);
  }
}
