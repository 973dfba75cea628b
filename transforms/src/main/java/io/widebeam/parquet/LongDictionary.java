package io.widebeam.parquet;

import com.google.common.primitives.Longs;
import java.util.Arrays;

/** Numbers distinct longs from 0. */
final class LongDictionary {
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private long[] entries = new long[8];

  /** An open-addressed table of each entry's id plus one. */
  private int[] slots = new int[4 * entries.length];

  /**
   * The ids plus one of the values from {@link #base} on, as far as they have been met. Counts,
   * codes and dates lie close together, and this is a tenth of the memory that the table touches
   * for them.
   */
  private char[] nearIds = {};

  private long base;
  private int size;

  /** Puts the id of each value in an array, from an index on. */
  void addAll(long[] values, int count, int[] ids, int firstId) {
    for (int i = 0; i < count; i++) {
      long distance = values[i] - base;
      int near = distance >= 0 && distance < nearIds.length ? nearIds[(int) distance] : 0;
      ids[firstId + i] = near != 0 ? near - 1 : add(values[i]);
    }
  }

  long get(int id) {
    return entries[id];
  }

  int size() {
    return size;
  }

  long footprint() {
    return 28L * entries.length;
  }

  private int add(long value) {
    int index = slotOf(value);
    if (slots[index] != 0) {
      return slots[index] - 1;
    }
    entries[size++] = value;
    slots[index] = size;
    noteIfNear(size - 1);
    if (size == entries.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    // Values below the least so far may yet come.
    base = Longs.min(entries) - size;
    entries = Arrays.copyOf(entries, 2 * size);
    slots = new int[4 * entries.length];
    nearIds = new char[2 * entries.length];

    for (int id = 0; id < size; id++) {
      slots[slotOf(entries[id])] = id + 1;
      noteIfNear(id);
    }
  }

  private void noteIfNear(int id) {
    long distance = entries[id] - base;
    if (distance >= 0 && distance < nearIds.length && id < Character.MAX_VALUE) {
      nearIds[(int) distance] = (char) (id + 1);
    }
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
