package io.widebeam.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.Words;
import java.util.Arrays;
import java.util.List;

/** The texts that stand for null in a column. */
final class NullValues {
  private final byte[][] texts;

  /** By byte: whether a null value, or the blanks before one, can start with it. */
  private final boolean[] firstBytes = new boolean[256];

  NullValues(List<String> nullValues) {
    texts = nullValues.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    firstBytes[' '] = true;
    for (byte[] text : texts) {
      firstBytes[text.length == 0 ? ' ' : text[0] & 0xff] = true;
    }
  }

  /** Sets them to null, blanks aside. */
  void mark(BytesVector text, int rows) {
    byte[] data = text.data();
    for (int row = 0; texts.length > 0 && row < rows; row++) {
      int start = text.starts[row];
      int end = text.ends[row];
      if (!text.nulls[row] && (start == end || firstBytes[data[start] & 0xff])) {
        int from = Words.skipLeading(data, start, end, ' ');
        int to = Words.skipTrailing(data, from, end, ' ');
        for (byte[] nullValue : texts) {
          text.nulls[row] |=
              to - from == nullValue.length
                  && Arrays.equals(data, from, to, nullValue, 0, nullValue.length);
        }
      }
    }
  }
}
