package io.widebeam.batch;

/** Some rows of a batch, in the order in which they were added. */
public final class RowList {
  private final int[] rows;
  private int count;

  public RowList(int capacity) {
    rows = new int[capacity];
  }

  public void clear() {
    count = 0;
  }

  public void add(int row) {
    rows[count++] = row;
  }

  public int count() {
    return count;
  }

  public int get(int index) {
    return rows[index];
  }
}
