package io.widebeam.bytes;

/** Checks and measures UTF-8 without decoding it. */
public final class Utf8 {
  private Utf8() {}

  public static boolean isValid(byte[] bytes, int from, int to) {
    int at = Words.indexOfNonAscii(bytes, from, to);
    return at == to || com.google.common.base.Utf8.isWellFormed(bytes, at, to - at);
  }

  /** The number of code points in valid UTF-8. */
  public static int length(byte[] bytes, int from, int to) {
    int continuations = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      continuations += continuations(Words.prefix(bytes, at, to));
    }
    return to - from - continuations;
  }

  /** The index that lies {@code count} code points on in valid UTF-8 that has at least as many. */
  public static int advance(byte[] bytes, int from, int to, int count) {
    int at = from;
    // Each round passes as many bytes as code points are left, and so never too many.
    for (int left = count; left > 0 && at < to; ) {
      int next = Math.min(at + left, to);
      left -= length(bytes, at, next);
      at = next;
    }
    while (at < to && isContinuation(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The size of the character at an index, where each invalid byte is a character of its own. */
  public static int characterSize(byte[] bytes, int at, int to) {
    int size = Integer.numberOfLeadingZeros(~bytes[at] << 24);
    if (size < 2 || size > 4 || at + size > to) {
      return 1;
    }
    for (int i = 1; i < size; i++) {
      if (!isContinuation(bytes[at + i])) {
        return 1;
      }
    }
    return size;
  }

  public static boolean isContinuation(byte value) {
    return (value & 0xc0) == 0x80;
  }

  private static int continuations(long word) {
    return Long.bitCount(word & ~(word << 1) & Words.HIGH_BITS);
  }
}
