package io.widebeam.logs;

import io.widebeam.bytes.Words;
import java.util.stream.IntStream;

/** A part of a {@link OnePassPattern}, which takes some bytes of ASCII text or refuses them. */
sealed interface PatternStep {
  int NO_MATCH = -1;

  /** The step has met a byte that is not ASCII, and cannot tell. */
  int UNKNOWN = -2;

  /** The index after what it takes from an index on, or one of the two constants. Needs slack. */
  int take(byte[] data, int from, int to);

  /**
   * As many members of a class as there are, within limits.
   *
   * @param members by unsigned byte
   * @param edges each ASCII value at which the members leave off or start again, in all bytes of a
   *     word
   */
  record Run(boolean[] members, long[] edges, int least, int most) implements PatternStep {
    private static final int STRIDE = 2 * Long.BYTES;

    static Run of(boolean[] members, int least, int most) {
      long[] edges =
          IntStream.rangeClosed(0, Byte.MAX_VALUE)
              .filter(value -> members[value] != (value == 0 || members[value - 1]))
              .mapToLong(Words::repeat)
              .toArray();
      return new Run(members, edges, least, most);
    }

    @Override
    public int take(byte[] data, int from, int to) {
      int limit = from + Math.min(most, to - from);
      int at = from;
      for (boolean goesOn = members[data[at] & 0xff]; goesOn; ) {
        int taken = leadingMembers(Words.get(data, at), Words.get(data, at + Long.BYTES));
        at = Math.min(at + taken, limit);
        goesOn = taken == STRIDE && at < limit;
      }
      return at < limit && data[at] < 0 ? UNKNOWN : at - from < least ? NO_MATCH : at;
    }

    /**
     * How many members two words start with. An odd number of edges lie at or below any other byte.
     */
    private int leadingMembers(long first, long second) {
      long firstOdd = 0;
      long secondOdd = 0;
      for (long edge : edges) {
        firstOdd ^= (first | Words.HIGH_BITS) - edge;
        secondOdd ^= (second | Words.HIGH_BITS) - edge;
      }
      int inFirst = Words.first((firstOdd | first) & Words.HIGH_BITS);
      int inSecond = Words.first((secondOdd | second) & Words.HIGH_BITS);
      return inFirst + inSecond * (inFirst >>> 3);
    }
  }

  /**
   * Up to eight bytes, each within a range of its own, such as {@code \d\d/[a-f]}.
   *
   * @param lows the least value of each byte, as a word
   * @param highs the greatest
   * @param checked the highest bit of each byte that counts
   */
  record Word(int size, long lows, long highs, long checked) implements PatternStep {
    static final Word EMPTY = new Word(0, 0, 0, 0);

    Word then(long low, long high) {
      int shift = size * Byte.SIZE;
      return new Word(
          size + 1, lows | low << shift, highs | high << shift, checked | 0x80L << shift);
    }

    @Override
    public int take(byte[] data, int from, int to) {
      if (to - from < size) {
        return NO_MATCH;
      }
      long word = Words.get(data, from);
      // A byte keeps its highest bit in a difference unless what is taken from it is the greater.
      long within = ((word | Words.HIGH_BITS) - lows) & ((highs | Words.HIGH_BITS) - word);
      return (word & checked) != 0
          ? UNKNOWN
          : (within & checked) == checked ? from + size : NO_MATCH;
    }
  }
}
