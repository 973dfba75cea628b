package io.widebeam.bytes;

import java.util.Arrays;

/** Numbers distinct byte strings from 0, and keeps them packed in one array. */
public final class ByteDictionary {
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private static final int TWO_WORDS = 2 * Long.BYTES;

  /**
   * Below this size a table is kept nearly empty, since each collision is a mispredicted branch.
   */
  private static final int SPARSE_SLOTS = 1 << 13;

  private final ByteBuilder content = new ByteBuilder();
  private int[] offsets = new int[9];

  /** A hash in the high half and its entry's number plus one in the low half; 0 where free. */
  private long[] slots = new long[16];

  private int size;

  /** The string's number, which is {@link #size()} if it is new. The array needs slack. */
  public int add(byte[] bytes, int from, int to) {
    int hash = hash(bytes, from, to);
    int index = slotOf(hash, bytes, from, to);
    return slots[index] != 0 ? (int) slots[index] - 1 : insert(hash, index, bytes, from, to);
  }

  /** The string's number; -1 if it has none. The array needs slack. */
  public int find(byte[] bytes, int from, int to) {
    return (int) slots[slotOf(hash(bytes, from, to), bytes, from, to)] - 1;
  }

  public int size() {
    return size;
  }

  /** The array that holds all strings. */
  public byte[] data() {
    return content.array();
  }

  public int start(int id) {
    return offsets[id];
  }

  public int end(int id) {
    return offsets[id + 1];
  }

  /** Roughly how much of the heap the dictionary takes. */
  public long footprint() {
    return content.array().length + 10L * slots.length;
  }

  /** A hash that is the same on every machine. The array needs slack. */
  public static int hash(byte[] bytes, int from, int to) {
    // Most keys fit two words, and then no branch depends on their length.
    long hash = mix(Words.prefix(bytes, from, to) + to - from) ^ Words.prefix(bytes, from + 8, to);
    for (int at = from + TWO_WORDS; at < to; at += Long.BYTES) {
      hash = mix(hash) ^ Words.prefix(bytes, at, to);
    }
    return (int) ((mix(hash) * MIXER) >>> 32);
  }

  private static long mix(long word) {
    long product = word * MIXER;
    return product ^ product >>> 32;
  }

  /** The slot that holds a string, or the free one where it belongs. */
  private int slotOf(int hash, byte[] bytes, int from, int to) {
    int mask = slots.length - 1;
    int index = hash & mask;
    for (long slot;
        (slot = slots[index]) != 0
            && ((int) (slot >>> 32) != hash || !holds((int) slot - 1, bytes, from, to)); ) {
      index = (index + 1) & mask;
    }
    return index;
  }

  private boolean holds(int id, byte[] bytes, int from, int to) {
    int start = offsets[id];
    int length = to - from;
    if (offsets[id + 1] - start != length) {
      return false;
    }
    byte[] data = content.array();
    long difference =
        ((Words.get(data, start) ^ Words.get(bytes, from)) & Words.lowBytes(length))
            | ((Words.get(data, start + 8) ^ Words.get(bytes, from + 8))
                & Words.lowBytes(length - 8));
    return difference == 0
        && (length <= TWO_WORDS || Arrays.equals(data, start, start + length, bytes, from, to));
  }

  private int insert(int hash, int index, byte[] bytes, int from, int to) {
    content.append(bytes, from, to);
    offsets[++size] = content.size();
    slots[index] = (long) hash << 32 | size;
    if (size * (slots.length < SPARSE_SLOTS ? 8 : 2) >= slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    offsets = Arrays.copyOf(offsets, old.length + 1);
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int index = (int) (slot >>> 32) & mask;
        while (slots[index] != 0) {
          index = (index + 1) & mask;
        }
        slots[index] = slot;
      }
    }
  }
}
