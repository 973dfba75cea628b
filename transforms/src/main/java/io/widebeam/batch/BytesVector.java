package io.widebeam.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import java.util.Arrays;

/**
 * Values that are ranges of one array: text in UTF-8, or a decimal of over 18 digits as 16 bytes of
 * big-endian two's complement.
 *
 * <p>The array is either someone else's ({@link #view}), so that nothing is copied, or the vector's
 * own ({@link #clear}, then {@link #set}). Either has {@link Words#SLACK}.
 */
public final class BytesVector extends ColumnVector {
  public final int[] starts;
  public final int[] ends;

  private final ByteBuilder own = new ByteBuilder();
  private byte[] data = own.array();

  public BytesVector(int capacity) {
    super(capacity);
    starts = new int[capacity];
    ends = new int[capacity];
  }

  public byte[] data() {
    return data;
  }

  /** Makes the ranges refer to another array. */
  public void view(byte[] array) {
    data = array;
  }

  /** Takes over the first rows of another vector, without copying their bytes. */
  public void view(BytesVector source, int rows) {
    data = source.data;
    System.arraycopy(source.starts, 0, starts, 0, rows);
    System.arraycopy(source.ends, 0, ends, 0, rows);
    System.arraycopy(source.nulls, 0, nulls, 0, rows);
  }

  @Override
  public void clear() {
    own.clear();
    data = own.array();
  }

  /** Starts a row's value, which is what gets appended to the result until {@link #close}. */
  public ByteBuilder open(int row) {
    starts[row] = own.size();
    return own;
  }

  public void close(int row) {
    ends[row] = own.size();
    nulls[row] = false;
    data = own.array();
  }

  public void set(int row, byte[] source, int from, int to) {
    open(row).append(source, from, to);
    close(row);
  }

  public void set(int row, String text) {
    open(row).append(text);
    close(row);
  }

  /** Sets every row to one text. */
  public void setAll(String text) {
    set(0, text);
    Arrays.fill(starts, starts[0]);
    Arrays.fill(ends, ends[0]);
    Arrays.fill(nulls, false);
  }

  /** Makes the empty ones of the first rows null too. */
  public void addEmptyToNulls(int rows) {
    // Looking is compiled to vector instructions, and writing is not.
    if (unionOfLastOffsets(rows) < 0) {
      for (int row = 0; row < rows; row++) {
        nulls[row] |= starts[row] == ends[row];
      }
    }
  }

  /** The union of the bits of so many lengths, each less one: negative if any value is empty. */
  public int unionOfLastOffsets(int rows) {
    int union = 0;
    for (int row = 0; row < rows; row++) {
      union |= ends[row] - starts[row] - 1;
    }
    return union;
  }

  public int length(int row) {
    return ends[row] - starts[row];
  }

  public String getString(int row) {
    return new String(data, starts[row], length(row), UTF_8);
  }

  public byte[] getBytes(int row) {
    return Arrays.copyOfRange(data, starts[row], ends[row]);
  }

  public void appendTo(ByteBuilder out, int row) {
    out.append(data, starts[row], ends[row]);
  }

  @Override
  public void copy(int row, ColumnVector source, int sourceRow) {
    if (source.nulls[sourceRow]) {
      nulls[row] = true;
    } else {
      ((BytesVector) source).appendTo(open(row), sourceRow);
      close(row);
    }
  }

  @Override
  void retain(int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      starts[i] = starts[rows[i]];
      ends[i] = ends[rows[i]];
      nulls[i] = nulls[rows[i]];
    }
  }
}
