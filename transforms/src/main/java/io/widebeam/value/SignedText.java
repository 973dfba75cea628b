package io.widebeam.value;

import io.widebeam.bytes.Words;

/** Takes the sign off a number: {@code -42}, {@code +42}, {@code 00-42} or {@code 42-}. */
final class SignedText {
  private static final byte[] SIGNS = new byte[256];

  static {
    SIGNS['+'] = 1;
    SIGNS['-'] = -1;
  }

  int from;
  int to;
  boolean negative;

  /** Sets the fields to the range without its sign. A second sign stays, and fails as a digit. */
  void read(byte[] text, int start, int end) {
    from = start;
    to = end;
    negative = false;
    int afterZeros = text[start] == '0' ? Words.skipLeading(text, start, end, '0') : start;
    if (afterZeros < end - 1 && isSign(text[afterZeros])) {
      negative = text[afterZeros] == '-';
      from = afterZeros + 1;
    } else if (end - start > 1 && isSign(text[end - 1])) {
      negative = text[end - 1] == '-';
      to = end - 1;
    }
  }

  /** 1 for a plus, -1 for a minus, else 0. Signs cannot be predicted, so without a branch. */
  static int signOf(byte first) {
    return SIGNS[first & 0xff];
  }

  static boolean isSign(byte value) {
    return value == '-' || value == '+';
  }
}
