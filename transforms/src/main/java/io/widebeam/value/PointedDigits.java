package io.widebeam.value;

import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.schema.DecimalMark;

/** Reads up to 16 digits and a decimal mark as one whole number and a count of decimal places. */
final class PointedDigits {
  /** What {@link #parse} gives for anything else. */
  static final long NONE = -1;

  static final int MOST_PLACES = 15;

  private static final int PLACES_BITS = 4;

  /** A point and a comma differ in one bit, which is ignored where either may be the mark. */
  private final long comparedBits;

  /** The mark in each byte, as {@link Digits#values} gives it. */
  private final long marks;

  /** The count of places at which the mark could as well separate thousands; else -1. */
  private final int doubtfulPlaces;

  PointedDigits(DecimalMark mark) {
    boolean either = mark == DecimalMark.EITHER || mark == DecimalMark.UNAMBIGUOUS;
    comparedBits = Words.repeat(either ? ~('.' ^ ',') : -1);
    marks = Words.repeat((mark == DecimalMark.COMMA ? ',' : '.') ^ '0') & comparedBits;
    doubtfulPlaces = mark == DecimalMark.UNAMBIGUOUS ? 3 : -1;
  }

  /** The digits of a parsed number, as if it had no mark. */
  static long digits(long parsed) {
    return parsed >>> PLACES_BITS;
  }

  static int places(long parsed) {
    return (int) parsed & MOST_PLACES;
  }

  /** The {@link #digits} and {@link #places} of a range without a sign, or {@link #NONE}. */
  long parse(byte[] text, int from, int to) {
    int length = to - from;
    if (length < 1 || length > 2 * Long.BYTES) {
      return NONE;
    }
    int highLength = Math.max(length - Long.BYTES, 0);
    long high = Digits.values(text, from, highLength, Digits.ASCII);
    long low = Digits.values(text, from + highLength, length - highLength, Digits.ASCII);
    // The bytes up to the mark move one place on, over it. A second mark stays, and is no digit.
    long inLow = Words.zeros((low & comparedBits) ^ marks);
    long lowMoved = upTo(inLow);
    long highMoved = upTo(Words.zeros((high & comparedBits) ^ marks)) | anyOf(inLow);
    low ^= (low ^ (low << Byte.SIZE | high >>> 56)) & lowMoved;
    high ^= (high ^ high << Byte.SIZE) & highMoved;
    int places = -((Long.bitCount(lowMoved) + Long.bitCount(highMoved)) >>> 3) & MOST_PLACES;
    boolean onlyMark = length + highMoved == 0;
    return Digits.areDigits(high, low) && !onlyMark && places != doubtfulPlaces
        ? Digits.join(high, low) << PLACES_BITS | places
        : NONE;
  }

  /** All bits of the bytes up to the first marked one; none if there is no mark. */
  private static long upTo(long marked) {
    return (marked ^ marked - 1) & anyOf(marked);
  }

  private static long anyOf(long bits) {
    return (bits | -bits) >> 63;
  }
}
