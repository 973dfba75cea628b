package io.widebeam.delimited;

import io.widebeam.scan.Marks;

/**
 * Finds what is inside quotes, 64 bytes at a time. A quote opens a field only at its start, or
 * right after a closing quote, which makes the pair one quote of text. Anywhere else it is data.
 */
final class Quoting {
  /** The quotes that open and close. {@link #resolve} takes out those that are data. */
  final Marks quotes = new Marks();

  /** The separators; after {@link #resolve} only those between fields. */
  final Marks separators = new Marks();

  /** Each opening quote, and what follows it up to its closing quote. */
  final Marks inside = new Marks();

  /**
   * Works out {@link #inside} from quotes and separators that were scanned in a range which starts
   * at a record.
   *
   * @param recordStarts where a record starts, unless that is inside quotes
   */
  void resolve(Marks recordStarts) {
    inside.coverAs(quotes);
    long wasInside = 0;
    long afterSeparator = 0;
    long afterClosing = 0;
    for (int block = quotes.firstBlock(), end = quotes.endBlock(); block < end; block++) {
      long marks = quotes.block(block);
      long gaps = separators.block(block);
      long fieldStarts = recordStarts.block(block) | gaps << 1 | afterSeparator | afterClosing;
      long within;
      while (true) {
        within = prefixXor(marks) ^ wasInside;
        long strays = marks & within & ~(fieldStarts | (marks & ~within) << 1);
        if (strays == 0) {
          break;
        }
        // Only the first is sure, since it has turned all after it inside out.
        marks ^= Long.lowestOneBit(strays);
      }
      quotes.setBlock(block, marks);
      separators.setBlock(block, gaps & ~within);
      inside.setBlock(block, within);
      wasInside = within >> 63;
      afterSeparator = gaps >>> 63;
      afterClosing = (marks & ~within) >>> 63;
    }
  }

  /** Sets each bit that has an odd number of marks at or below it. */
  private static long prefixXor(long marks) {
    long sum = marks ^ marks << 1;
    sum ^= sum << 2;
    sum ^= sum << 4;
    sum ^= sum << 8;
    sum ^= sum << 16;
    return sum ^ sum << 32;
  }
}
