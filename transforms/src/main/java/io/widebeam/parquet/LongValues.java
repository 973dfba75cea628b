package io.widebeam.parquet;

import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.value.HalfFloat;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The values of a {@link LongVector}. */
final class LongValues implements ChunkValues {
  /** So many values fill the window of Snappy, and show which encoding is smaller. */
  private static final int TRIAL_VALUES = 1 << 13;

  private final Kind kind;
  private final boolean isFloat;
  private final int width;
  private final LongDictionary dictionary = new LongDictionary();

  private long[] held = {};
  private int heldCount;

  /** The encoding of pages without a dictionary; null until the first has been tried in both. */
  private @Nullable Encoding encoding;

  // The bounds, in the order of sortable().
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  LongValues(DataType type) {
    kind = type.kind();
    isFloat = kind.isFloat();
    Type physical = ParquetTypes.physical(type);
    width =
        kind == Kind.BOOLEAN
            ? 1
            : kind == Kind.FLOAT16 ? 2 : physical == Type.INT32 || physical == Type.FLOAT ? 4 : 8;
    encoding = isFloat ? Encoding.PLAIN : null;
  }

  @Override
  public void lookUp(ColumnVector vector, int count, int[] ids, int firstId) {
    long[] values = ((LongVector) vector).values;
    if (kind != Kind.BOOLEAN) {
      dictionary.addAll(values, count, ids, firstId);
      return;
    }
    int trues = 0;
    for (int i = 0; i < count; i++) {
      ids[firstId + i] = (int) values[i];
      trues += (int) values[i];
    }
    least = Math.min(least, trues < count ? 0 : 1);
    greatest = Math.max(greatest, trues > 0 ? 1 : 0);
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
    System.arraycopy(((LongVector) vector).values, 0, reserve(count), heldCount, count);
    heldCount += count;
  }

  @Override
  public void holdEntry(int id) {
    reserve(1)[heldCount++] = dictionary.get(id);
  }

  @Override
  public int heldSize() {
    // As they are held, which for a narrow type is more.
    return heldCount * Long.BYTES;
  }

  @Override
  public long heldFootprint() {
    return (long) held.length * Long.BYTES;
  }

  @Override
  public void drainPlain(ByteBuilder page) {
    appendPlain(heldCount, page);
    release();
  }

  @Override
  public Encoding drain(PageEncoder encoder) throws IOException {
    if (encoding == null && heldCount > 0) {
      int count = Math.min(heldCount, TRIAL_VALUES);
      int plain = encoder.compressedSize(page -> appendPlain(count, page));
      int packed = encoder.compressedSize(page -> appendDeltas(count, page));
      encoding = packed < plain ? Encoding.DELTA_BINARY_PACKED : Encoding.PLAIN;
    }
    if (encoding != Encoding.DELTA_BINARY_PACKED || heldCount == 0) {
      drainPlain(encoder.page);
      return Encoding.PLAIN;
    }
    appendDeltas(heldCount, encoder.page);
    release();
    return Encoding.DELTA_BINARY_PACKED;
  }

  @Override
  public void addBounds(Statistics statistics) {
    long min = sortable(least);
    long max = sortable(greatest);
    if (isFloat) {
      double low = Double.longBitsToDouble(min);
      double high = Double.longBitsToDouble(max);
      if (Double.isNaN(low) || Double.isNaN(high)) {
        return;
      }
      // Parquet asks that a bound of zero admit both zeros.
      min = low == 0 ? Double.doubleToLongBits(-0.0) : min;
      max = high == 0 ? 0 : max;
    }
    statistics.setMin_value(bytes(min)).setMax_value(bytes(max));
  }

  private long[] reserve(int count) {
    if (held.length < heldCount + count) {
      held = Arrays.copyOf(held, Math.max(heldCount + count, held.length * 3 / 2));
    }
    return held;
  }

  private void appendPlain(int count, ByteBuilder out) {
    byte[] bytes = out.reserve(count * width);
    int start = out.size();
    for (int i = 0; i < count; i++) {
      Words.put(bytes, start + i * width, physical(held[i]));
    }
    out.setSize(start + count * width);
  }

  private void appendDeltas(int count, ByteBuilder out) {
    new DeltaPacking().append(held, count, width * Byte.SIZE, out);
  }

  /** Widens the bounds to the held values, and lets go of them. */
  private void release() {
    long low = least;
    long high = greatest;
    for (int i = 0; i < heldCount; i++) {
      long key = sortable(held[i]);
      low = Math.min(low, key);
      high = Math.max(high, key);
    }
    least = low;
    greatest = high;
    heldCount = 0;
  }

  /** Maps a double's bits to a number of the same order, and back. */
  private long sortable(long value) {
    return isFloat ? value ^ (value >> 63 >>> 1) : value;
  }

  private long physical(long value) {
    if (!isFloat || width == Double.BYTES) {
      return value;
    }
    double number = Double.longBitsToDouble(value);
    return width == Float.BYTES ? Float.floatToIntBits((float) number) : HalfFloat.toBits(number);
  }

  private byte[] bytes(long value) {
    ByteBuilder out = new ByteBuilder();
    out.appendLong(physical(value), width);
    return out.toArray();
  }
}
