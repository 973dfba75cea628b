package io.widebeam.parquet;

import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** The least and the greatest of some strings of bytes. */
final class BytesBounds {
  /** Longer bounds would bloat the footer, and are left out. */
  private static final int LONGEST_BOUND = 1024;

  /** Turns a value's first bytes into signed order, which a decimal's are in already. */
  private final long signFlip;

  private final ByteBuilder least = new ByteBuilder();
  private final ByteBuilder greatest = new ByteBuilder();

  // The bounds' first eight bytes in signed order, which settle most comparisons.
  private long leastPrefix = Long.MAX_VALUE;
  private long greatestPrefix = Long.MIN_VALUE;
  private boolean bounded;

  BytesBounds(boolean signed) {
    signFlip = signed ? 0 : Long.MIN_VALUE;
  }

  void widen(byte[] data, int[] starts, int[] ends, int count) {
    for (int i = 0; i < count; i++) {
      long prefix = Long.reverseBytes(Words.prefix(data, starts[i], ends[i])) ^ signFlip;
      if (prefix <= leastPrefix || prefix >= greatestPrefix) {
        widen(data, starts[i], ends[i], prefix);
      }
    }
  }

  /** Sets the bounds, unless one is too long. There was at least one value. */
  void addTo(Statistics statistics) {
    if (least.size() <= LONGEST_BOUND && greatest.size() <= LONGEST_BOUND) {
      statistics.setMin_value(least.toArray()).setMax_value(greatest.toArray());
    }
  }

  private void widen(byte[] data, int from, int to, long prefix) {
    if (!bounded
        || prefix < leastPrefix
        || (prefix == leastPrefix && compare(data, from, to, least) < 0)) {
      least.clear();
      least.append(data, from, to);
      leastPrefix = prefix;
    }
    if (!bounded
        || prefix > greatestPrefix
        || (prefix == greatestPrefix && compare(data, from, to, greatest) > 0)) {
      greatest.clear();
      greatest.append(data, from, to);
      greatestPrefix = prefix;
    }
    bounded = true;
  }

  /** Compares with a bound that has the same prefix. Ids often do, and differ in the next word. */
  private static int compare(byte[] data, int from, int to, ByteBuilder bound) {
    long next = Words.prefix(data, from + Long.BYTES, to);
    long boundNext = Words.prefix(bound.array(), Long.BYTES, bound.size());
    return next != boundNext
        ? Long.compareUnsigned(Long.reverseBytes(next), Long.reverseBytes(boundNext))
        : Arrays.compareUnsigned(data, from, to, bound.array(), 0, bound.size());
  }
}
