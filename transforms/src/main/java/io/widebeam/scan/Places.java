package io.widebeam.scan;

/** The indexes of some {@link Marks}, in order. */
public final class Places {
  private static final int GROUP = 4;

  private int[] indexes = {};
  private int count;
  private int cursor;

  /** Lists the marks, and after them an index that is not below any: the end of their range. */
  public void list(Marks marks, int end) {
    int total = 0;
    for (int block = marks.firstBlock(); block < marks.endBlock(); block++) {
      total += Long.bitCount(marks.block(block));
    }
    if (indexes.length <= total + Kernel.BLOCK + GROUP) {
      indexes = new int[total + total / 4 + 2 * Kernel.BLOCK];
    }
    // Each block gets as many writes as most need, so that no branch depends on its own count.
    int usual = (total + total / 4) / Math.max(marks.endBlock() - marks.firstBlock(), 1) + 1;
    if (usual == 1) {
      fillSparse(marks);
    } else {
      fill(marks, Math.min(usual, Kernel.BLOCK));
    }
    indexes[total] = end;
    count = total;
    cursor = 0;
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

  /**
   * The first mark at or after an index, or the end of the range. It is quick if none is passed
   * over.
   */
  public int next(int index) {
    cursor = countBelow(index, Math.min(cursor + 1, count));
    return indexes[cursor];
  }

  private void fillSparse(Marks marks) {
    int[] out = indexes;
    int filled = 0;
    for (int block = marks.firstBlock(), end = marks.endBlock(); block < end; block++) {
      long mask = marks.block(block);
      out[filled] = block * Kernel.BLOCK + Long.numberOfTrailingZeros(mask);
      int at = filled + 1;
      filled += Long.bitCount(mask);
      for (mask &= mask - 1; mask != 0; mask &= mask - 1) {
        out[at++] = block * Kernel.BLOCK + Long.numberOfTrailingZeros(mask);
      }
    }
  }

  private void fill(Marks marks, int usual) {
    int[] out = indexes;
    int filled = 0;
    for (int block = marks.firstBlock(), end = marks.endBlock(); block < end; block++) {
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
  }
}
