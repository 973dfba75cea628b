package io.widebeam.logs;

import io.widebeam.bytes.Words;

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
   */
  record Run(boolean[] members, int least, int most) implements PatternStep {
    @Override
    public int take(byte[] data, int from, int to) {
      int limit = from + Math.min(most, to - from);
      int at = from;
      while (at < limit && members[data[at] & 0xff]) {
        at++;
      }
      return at < limit && data[at] < 0 ? UNKNOWN : at - from < least ? NO_MATCH : at;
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
