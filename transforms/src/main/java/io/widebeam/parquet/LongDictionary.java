package io.widebeam.parquet;

import java.util.Arrays;

/** Numbers distinct longs from 0. */
final class LongDictionary {
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private long[] entries = new long[8];

  /** An open-addressed table of each entry's id plus one. */
  private int[] slots = new int[4 * entries.length];

  private int size;

  /** Puts the id of each value in an array, from an index on. */
  void addAll(long[] values, int count, int[] ids, int firstId) {
    for (int i = 0; i < count; i++) {
      int index = slotOf(values[i]);
      int slot = slots[index];
      ids[firstId + i] = slot != 0 ? slot - 1 : insert(values[i], index);
    }
  }

  long get(int id) {
    return entries[id];
  }

  int size() {
    return size;
  }

  long footprint() {
    return 24L * entries.length;
  }

  private int insert(long value, int index) {
    entries[size++] = value;
    slots[index] = size;
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
      slots = new int[4 * entries.length];
      for (int id = 0; id < size; id++) {
        slots[slotOf(entries[id])] = id + 1;
      }
    }
    return size - 1;
  }

  /** The slot that holds a value, or the free one where it belongs. */
  private int slotOf(long value) {
    int mask = slots.length - 1;
    // The highest bits of this product keep a run of integers free of collisions.
    int index = (int) (((value ^ value >>> 32) * MIXER) >>> Long.numberOfLeadingZeros(mask));
    while (slots[index] != 0 && entries[slots[index] - 1] != value) {
      index = (index + 1) & mask;
    }
    return index;
  }
}
