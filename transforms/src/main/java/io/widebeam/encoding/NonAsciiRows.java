package io.widebeam.encoding;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Utf8;
import io.widebeam.scan.Marks;

/** The rows of a batch that have a byte above 127, and where in each those bytes lie. */
public final class NonAsciiRows {
  private final Marks marks = new Marks();
  private final RowList rows;

  public NonAsciiRows(int capacity) {
    rows = new RowList(capacity);
  }

  /** Looks through ranges that ascend in their array, in one sweep. */
  public void find(BytesVector records, int size) {
    rows.clear();
    int end = records.ends[size - 1];
    marks.scanForNonAscii(records.data(), records.starts[0], end);
    int next = marks.isEmpty() ? end : -1;
    for (int row = 0; row < size && next < end; row++) {
      if (next < records.starts[row]) {
        next = marks.next(records.starts[row], end);
      }
      if (next < records.ends[row]) {
        rows.add(row);
      }
    }
  }

  public int count() {
    return rows.count();
  }

  public int get(int index) {
    return rows.get(index);
  }

  /** Whether a part of a record is valid UTF-8. */
  public boolean isValidUtf8(byte[] data, int from, int to) {
    int first = marks.next(from, to);
    return first == to || Utf8.isValid(data, first, marks.afterLast(first, to));
  }

  /** Whether a part of a record is ASCII. */
  public boolean isAscii(int from, int to) {
    return marks.next(from, to) == to;
  }
}
