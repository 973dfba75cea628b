package io.widebeam.bytes;

import java.util.Arrays;

/**
 * Numbers distinct byte strings from 0, and keeps them packed in one array. Each also has a key of
 * two words: its first 15 bytes and its length. Most strings need no other comparison.
 */
public final class ByteDictionary {
  private static final long MIXER = 0x9e3779b97f4a7c15L;
  private static final long OTHER_MIXER = 0xc2b2ae3d27d4eb4fL;

  /** The least length that is more than its key. */
  private static final int LONG = 2 * Long.BYTES;

  // By length up to LONG, and padded to a power of two: the bytes that belong in each word of a
  // key.
  private static final long[] IN_FIRST = new long[2 * LONG];
  private static final long[] IN_SECOND = new long[2 * LONG];

  /**
   * Below this size a table is kept nearly empty, since each collision is a mispredicted branch.
   */
  private static final int SPARSE_SLOTS = 1 << 13;

  private static final int RUN = 128;

  static {
    Arrays.setAll(IN_FIRST, Words::lowBytes);
    Arrays.setAll(IN_SECOND, length -> Words.lowBytes(Math.min(length, LONG - 1) - Long.BYTES));
  }

  private final ByteBuilder content = new ByteBuilder();
  private int[] offsets = new int[9];
  private long[] keys = new long[16];

  /** A hash in the high half and its entry's number plus one in the low half; 0 where free. */
  private long[] slots = new long[16];

  /** The first and then the second words of the keys of a run of strings. */
  private long[] sought = {};

  private int size;

  /** The string's number, which is {@link #size()} if it is new. The array needs slack. */
  public int add(byte[] bytes, int from, int to) {
    int hash = hash(bytes, from, to);
    int index = slotOf(hash, bytes, from, to);
    return slots[index] != 0 ? (int) slots[index] - 1 : insert(hash, index, bytes, from, to);
  }

  /** Puts the number of each of so many strings in an array, from an index on. */
  public void addAll(byte[] bytes, int[] starts, int[] ends, int count, int[] ids, int firstId) {
    boolean mostlyLong = content.size() > (long) LONG * size;
    if (mostlyLong) {
      guessAll(bytes, starts, ends, count, ids, firstId);
      checkGuesses(bytes, starts, ends, count, ids, firstId);
    } else {
      addByKeys(bytes, starts, ends, count, ids, firstId);
    }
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
    return content.array().length + 8L * slots.length + 10L * keys.length;
  }

  /** A hash that is the same on every machine. The array needs slack. */
  public static int hash(byte[] bytes, int from, int to) {
    if (to - from < LONG) {
      return hash(firstWord(bytes, from, to), secondWord(bytes, from, to));
    }
    // The last two words come first, and overlap the others, so that none needs a mask.
    long first = Words.get(bytes, to - LONG) + to - from;
    long second = Words.get(bytes, to - Long.BYTES);
    int at = from;
    do {
      first = Long.rotateLeft(first * MIXER, 26) ^ Words.get(bytes, at);
      second = Long.rotateLeft(second * OTHER_MIXER, 26) ^ Words.get(bytes, at + Long.BYTES);
      at += LONG;
    } while (at < to - LONG);
    return hash(first, second);
  }

  /** Looks only at the first slot of each string, so that no lookup waits for another. */
  private void guessAll(byte[] bytes, int[] starts, int[] ends, int count, int[] ids, int firstId) {
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      int hash = hash(bytes, starts[i], ends[i]);
      long slot = slots[hash & mask];
      ids[firstId + i] = (int) (slot >>> 32) == hash ? (int) slot - 1 : -1;
    }
  }

  private void checkGuesses(
      byte[] bytes, int[] starts, int[] ends, int count, int[] ids, int firstId) {
    for (int i = 0; i < count; i++) {
      int id = ids[firstId + i];
      if (id < 0 || !holds(id, bytes, starts[i], ends[i])) {
        ids[firstId + i] = add(bytes, starts[i], ends[i]);
      }
    }
  }

  private void addByKeys(
      byte[] bytes, int[] starts, int[] ends, int count, int[] ids, int firstId) {
    if (sought.length == 0) {
      sought = new long[2 * RUN];
    }
    for (int from = 0; from < count; from += RUN) {
      int run = Math.min(count - from, RUN);
      takeKeys(bytes, starts, ends, from, run);
      for (int i = 0; (i = findSought(i, run, ids, firstId + from)) < run; i++) {
        ids[firstId + from + i] = add(bytes, starts[from + i], ends[from + i]);
      }
    }
  }

  private void takeKeys(byte[] bytes, int[] starts, int[] ends, int from, int count) {
    long[] out = sought;
    for (int i = 0; i < count; i++) {
      int start = starts[from + i];
      int end = ends[from + i];
      out[i] = firstWord(bytes, start, end);
      out[RUN + i] = secondWord(bytes, start, end);
    }
  }

  /**
   * Numbers keys, with no call, up to the first that is long, new or displaced; returns its index.
   */
  private int findSought(int from, int to, int[] ids, int firstId) {
    int mask = slots.length - 1;
    for (int i = from; i < to; i++) {
      long first = sought[i];
      long second = sought[RUN + i];
      int id = (int) slots[hash(first, second) & mask] - 1;
      if (id < 0 || !hasKey(id, first, second) || second >>> 56 == LONG) {
        return i;
      }
      ids[firstId + i] = id;
    }
    return to;
  }

  private static long firstWord(byte[] bytes, int from, int to) {
    return Words.get(bytes, from) & IN_FIRST[Math.min(to - from, LONG) & (2 * LONG - 1)];
  }

  private static long secondWord(byte[] bytes, int from, int to) {
    int length = Math.min(to - from, LONG) & (2 * LONG - 1);
    return (Words.get(bytes, from + Long.BYTES) & IN_SECOND[length]) | ((long) length << 56);
  }

  private static int hash(long first, long second) {
    // The two products do not wait for each other.
    return (int) ((mix(first) * MIXER + mix(second) * OTHER_MIXER) >>> 32);
  }

  private static long mix(long word) {
    return word ^ (word >>> 29);
  }

  private boolean hasKey(int id, long first, long second) {
    return ((keys[2 * id] ^ first) | (keys[2 * id + 1] ^ second)) == 0;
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
    return to - from < LONG
        ? hasKey(id, firstWord(bytes, from, to), secondWord(bytes, from, to))
        : end(id) - start(id) == to - from
            && Words.match(content.array(), start(id), bytes, from, to - from);
  }

  private int insert(int hash, int index, byte[] bytes, int from, int to) {
    if (2 * size == keys.length) {
      keys = Arrays.copyOf(keys, 4 * size);
      offsets = Arrays.copyOf(offsets, 2 * size + 1);
    }
    keys[2 * size] = firstWord(bytes, from, to);
    keys[2 * size + 1] = secondWord(bytes, from, to);
    content.append(bytes, from, to);
    offsets[++size] = content.size();
    slots[index] = ((long) hash << 32) | size;
    if (size * (slots.length < SPARSE_SLOTS ? 8 : 2) >= slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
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
