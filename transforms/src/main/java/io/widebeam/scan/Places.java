package io.widebeam.scan;

import java.util.Arrays;

/** The indexes of some {@link Marks}, in order. */
public final class Places {
  private static final int GROUP = 4;

  /** So many blocks are listed at a time, each run by the density of the one before. */
  private static final int RUN = 256;

  private int[] indexes = new int[1];
  private int count;

  /** Each block gets as many writes as most need, so that no branch depends on its own count. */
  private int usual = 1;

  /** Lists the marks, and after them an index that is not below any: the end of their range. */
  public void list(Marks marks, int end) {
    count = 0;
    for (int from = marks.firstBlock(); from < marks.endBlock(); from += RUN) {
      int blocks = Math.min(marks.endBlock() - from, RUN);
      int room = count + blocks * Kernel.BLOCK + GROUP;
      if (indexes.length < room) {
        indexes = Arrays.copyOf(indexes, room + room / 4);
      }
      int found =
          (usual == 1 ? fillSparse(marks, from, from + blocks) : fill(marks, from, from + blocks))
              - count;
      usual = Math.min((found + found / 4) / blocks + 1, Kernel.BLOCK);
      count += found;
    }
    indexes[count] = end;
  }

  public int count() {
    return count;
  }

  /** The index of the nth mark, from 0; the end of the range for {@link #count}. */
  public int get(int number) {
    return indexes[number];
  }

  /** Copies so many gaps between two marks, from that after the nth on and a stride apart. */
  public void copyGaps(int stride, int first, int copies, int[] starts, int[] ends) {
    int[] from = indexes;
    for (int i = 0, number = first; i < copies; i++, number += stride) {
      starts[i] = from[number] + 1;
      ends[i] = from[number + 1];
    }
  }

  /** Copies so many indexes, from the nth on and a stride apart, each with a number added. */
  public void copyEvery(int stride, int first, int copies, int added, int[] out) {
    for (int i = 0, number = first; i < copies; i++, number += stride) {
      out[i] = indexes[number] + added;
    }
  }

  /**
   * How many marks lie below an index of the range.
   *
   * @param guess up to {@link #count}; the nearer, the faster
   */
  public int countBelow(int index, int guess) {
    int number = guess;
    while (indexes[number] < index) {
      number++;
    }
    while (number > 0 && indexes[number - 1] >= index) {
      number--;
    }
    return number;
  }

  /** Adds the marks of some blocks, and returns the new count. */
  private int fillSparse(Marks marks, int from, int to) {
    int[] out = indexes;
    int filled = count;
    for (int block = from; block < to; block++) {
      long mask = marks.block(block);
      out[filled] = block * Kernel.BLOCK + Long.numberOfTrailingZeros(mask);
      int at = filled + 1;
      filled += Long.bitCount(mask);
      for (mask &= mask - 1; mask != 0; mask &= mask - 1) {
        out[at++] = block * Kernel.BLOCK + Long.numberOfTrailingZeros(mask);
      }
    }
    return filled;
  }

  private int fill(Marks marks, int from, int to) {
    int[] out = indexes;
    int filled = count;
    for (int block = from; block < to; block++) {
      long mask = marks.block(block);
      int base = block * Kernel.BLOCK;
      int at = filled;
      int stop = filled + usual;
      filled += Long.bitCount(mask);
      do {
        out[at] = base + Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        out[at + 1] = base + Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        out[at + 2] = base + Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        out[at + 3] = base + Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
        at += GROUP;
      } while (at < stop || mask != 0);
    }
    return filled;
  }
}
