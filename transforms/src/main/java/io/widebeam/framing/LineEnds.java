package io.widebeam.framing;

import io.widebeam.bytes.Words;
import io.widebeam.encoding.TextEncoding;

/** The bytes that end a line in an encoding: LF, CRLF or CR, and in EBCDIC also NL. */
public final class LineEnds {
  private static final byte CR = '\r';
  static final byte EBCDIC_NL = 0x15;
  static final byte EBCDIC_LF = 0x25;

  private final boolean ebcdic;

  public LineEnds(TextEncoding encoding) {
    ebcdic = encoding.symbol('\n') != '\n';
  }

  boolean isEbcdic() {
    return ebcdic;
  }

  public boolean isLineEnd(byte value) {
    return value == CR || isLineFeed(value);
  }

  /** The index of the first line end in the range, or {@code to}. */
  public int find(byte[] data, int from, int to) {
    if (!ebcdic) {
      return Words.indexOfEither(data, from, to, '\n', CR);
    }
    int at = from;
    while (at < to && !isLineEnd(data[at])) {
      at++;
    }
    return at;
  }

  /** The size of the line end that {@link #find} returned: 0 at {@code to}, 2 for CRLF. */
  public int size(byte[] data, int at, int to) {
    return at == to ? 0 : data[at] == CR && at + 1 < to && isLineFeed(data[at + 1]) ? 2 : 1;
  }

  /** Where a range ends without one line end at its end. */
  public int withoutLast(byte[] data, int from, int to) {
    int end = to > from && isLineFeed(data[to - 1]) ? to - 1 : to;
    return end > from && data[end - 1] == CR ? end - 1 : end;
  }

  private boolean isLineFeed(byte value) {
    return ebcdic ? value == EBCDIC_NL || value == EBCDIC_LF : value == '\n';
  }
}
