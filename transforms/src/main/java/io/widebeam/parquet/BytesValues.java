package io.widebeam.parquet;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.ByteDictionary;
import io.widebeam.bytes.Words;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** The values of a {@link BytesVector}: text, or decimals of 16 bytes. */
final class BytesValues implements ChunkValues {
  /** Longer bounds would bloat the footer, and are left out. */
  private static final int LONGEST_BOUND = 1024;

  /** The size of the length that stands before each value: text has one. */
  private final int lengthSize;

  /** Turns a value's first bytes into signed order, which a decimal's are in already. */
  private final long signFlip;

  private final ByteDictionary dictionary = new ByteDictionary();
  private final ByteBuilder held = new ByteBuilder();
  private final ByteBuilder least = new ByteBuilder();
  private final ByteBuilder greatest = new ByteBuilder();

  // The bounds' first eight bytes in signed order, which settle most comparisons.
  private long leastPrefix = Long.MAX_VALUE;
  private long greatestPrefix = Long.MIN_VALUE;
  private boolean bounded;

  BytesValues(boolean isText) {
    lengthSize = isText ? Integer.BYTES : 0;
    signFlip = isText ? Long.MIN_VALUE : 0;
  }

  @Override
  public void lookUp(ColumnVector vector, int count, int[] ids, int firstId) {
    BytesVector bytes = (BytesVector) vector;
    byte[] data = bytes.data();
    for (int i = 0; i < count; i++) {
      ids[firstId + i] = dictionary.add(data, bytes.starts[i], bytes.ends[i]);
    }
  }

  @Override
  public int dictionarySize() {
    return dictionary.size();
  }

  @Override
  public long dictionaryFootprint() {
    return dictionary.footprint();
  }

  @Override
  public void hold(ColumnVector vector, int count) {
    BytesVector bytes = (BytesVector) vector;
    long size = (long) count * lengthSize;
    for (int i = 0; i < count; i++) {
      size += bytes.length(i);
    }
    byte[] target = held.reserve(Math.toIntExact(size));
    byte[] data = bytes.data();
    int at = held.size();
    for (int i = 0; i < count; i++) {
      at = put(data, bytes.starts[i], bytes.ends[i], target, at);
    }
    held.setSize(at);
  }

  @Override
  public void holdEntry(int id) {
    int from = dictionary.start(id);
    int to = dictionary.end(id);
    held.setSize(
        put(dictionary.data(), from, to, held.reserve(lengthSize + to - from), held.size()));
  }

  @Override
  public int heldSize() {
    return held.size();
  }

  @Override
  public long heldFootprint() {
    return held.array().length;
  }

  @Override
  public void drainPlain(ByteBuilder page) {
    page.append(held.array(), 0, held.size());
    held.clear();
  }

  @Override
  public void addBounds(Statistics statistics) {
    if (least.size() <= LONGEST_BOUND && greatest.size() <= LONGEST_BOUND) {
      statistics.setMin_value(least.toArray()).setMax_value(greatest.toArray());
    }
  }

  /** Writes a value in plain encoding, and returns where it ends. */
  private int put(byte[] data, int from, int to, byte[] target, int at) {
    Words.putInt(target, at, to - from);
    Words.copy(data, from, target, at + lengthSize, to - from);
    long prefix = Long.reverseBytes(Words.prefix(data, from, to)) ^ signFlip;
    if (prefix <= leastPrefix || prefix >= greatestPrefix) {
      widenBounds(data, from, to, prefix);
    }
    return at + lengthSize + to - from;
  }

  private void widenBounds(byte[] data, int from, int to, long prefix) {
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
