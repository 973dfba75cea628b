package io.widebeam.stored;

import com.google.common.base.Strings;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Sign;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A digit a byte, with the sign punched over one of them or in a byte of its own: COBOL's DISPLAY.
 */
final class Zoned implements NumberCodec {
  static final String POSITIVE = "{ABCDEFGHI";
  static final String NEGATIVE = "}JKLMNOPQR";

  // What a byte is, beside its digit in the low half.
  private static final int PLAIN = 0x10;
  private static final int PLUS = 0x20;
  private static final int MINUS = 0x40;

  private final int length;
  private final Sign sign;
  private final TextEncoding encoding;
  private final boolean ebcdic;
  private final byte blank;
  private final byte plus;
  private final byte minus;
  private final long zeros;
  private final byte[] meanings = new byte[256];

  /** By the byte that has the sign: 1 or -1, and 0 if the field cannot have it. */
  private final byte[] signs = new byte[256];

  private final int signAt;
  private final int first;

  Zoned(int length, Sign sign, TextEncoding encoding) {
    this.length = length;
    this.sign = sign;
    this.encoding = encoding;
    ebcdic = encoding.symbol('0') != '0';
    blank = encoding.symbol(' ');
    plus = encoding.symbol('+');
    minus = encoding.symbol('-');
    signAt = sign.isLeading() ? 0 : length - 1;
    first = sign == Sign.LEADING_SEPARATE ? 1 : 0;
    for (int digit = 0; digit <= 9; digit++) {
      meanings[encoding.symbol((char) ('0' + digit)) & 0xff] = (byte) (PLAIN | digit);
      meanings[punched(digit, false)] = (byte) (PLUS | digit);
      meanings[punched(digit, true)] = (byte) (MINUS | digit);
      // The other spelling of minus: Micro Focus's in ASCII.
      meanings[(ebcdic ? 0xb0 : 'p') + digit] = (byte) (MINUS | digit);
    }
    zeros = Words.repeat(encoding.symbol('0'));
    for (int symbol = 0; symbol < signs.length; symbol++) {
      signs[symbol] = (byte) signOf((byte) symbol);
    }
  }

  @Override
  public int digits() {
    return sign.isSeparate() ? length - 1 : length;
  }

  @Override
  public void read(byte[] data, int[] starts, int rows, long[] numbers) {
    // A digit that may have the sign punched over it is looked up, and the others are read in
    // words.
    boolean punchedFirst = sign.isLeading() && !sign.isSeparate();
    int singleAt = punchedFirst ? 0 : first + digits() - 1;
    int restFrom = punchedFirst ? 1 : first;
    int restTo = restFrom + digits() - 1;
    int excess = Math.max(digits() - DataType.LONG_PRECISION, 0);
    long singleWeight = punchedFirst ? Digits.powerOfTen(digits() - 1 - excess) : 1;
    long restWeight = punchedFirst ? 1 : 10;
    int allowed = sign.isSeparate() ? PLAIN : PLAIN | PLUS | MINUS;
    for (int row = 0; row < rows; row++) {
      int at = starts[row];
      int single = meanings[data[at + singleAt] & 0xff];
      int from = at + restFrom;
      int to = at + restTo;
      if (data[from] == blank && !punchedFirst) {
        from = Words.skipLeading(data, from, to, blank);
      }
      if (excess > 0) {
        from = Words.skipLeading(data, from, Math.max(at + restFrom + excess, from), (int) zeros);
      }
      long rest = from == to ? 0 : Digits.parse(data, from, to, zeros);
      int factor = signs[data[at + signAt] & 0xff];
      boolean fits = excess == 0 || (!punchedFirst && to - from < DataType.LONG_PRECISION);
      numbers[row] =
          rest >= 0 && (single & allowed) != 0 && (factor & 1) != 0 && fits
              ? factor * (rest * restWeight + (single & 0xf) * singleWeight)
              : INVALID;
    }
  }

  @Override
  public @Nullable BigInteger readWide(byte[] data, int at) {
    BigInteger number = BigInteger.ZERO;
    for (int i = firstDigit(data, at); i < first + digits(); i++) {
      int meaning = meanings[data[at + i] & 0xff];
      if ((meaning & PLAIN) == 0 && (i != signAt || meaning == 0)) {
        return null;
      }
      number = number.multiply(BigInteger.TEN).add(BigInteger.valueOf(meaning & 0xf));
    }
    int factor = signOf(data[at + signAt]);
    return factor == 0 ? null : factor < 0 ? number.negate() : number;
  }

  @Override
  public byte @Nullable [] write(BigInteger number) {
    String digits = Strings.padStart(number.abs().toString(), digits(), '0');
    boolean negative = number.signum() < 0;
    if (digits.length() > digits() || (negative && sign == Sign.NONE)) {
      return null;
    }
    byte[] bytes = new byte[length];
    System.arraycopy(digits.getBytes(encoding.charset()), 0, bytes, first, digits());
    if (sign != Sign.NONE) {
      bytes[signAt] =
          sign.isSeparate()
              ? (negative ? minus : plus)
              : (byte) punched(digits.charAt(signAt) - '0', negative);
    }
    return bytes;
  }

  /** By the half byte in EBCDIC, whose code pages put the braces in different places. */
  private int punched(int digit, boolean negative) {
    return ebcdic
        ? (negative ? 0xd0 : 0xc0) + digit
        : (negative ? NEGATIVE : POSITIVE).charAt(digit);
  }

  private int signOf(byte symbol) {
    if (sign.isSeparate()) {
      return symbol == minus ? -1 : symbol == plus || symbol == blank ? 1 : 0;
    }
    int meaning = meanings[symbol & 0xff];
    return (meaning & (PLUS | MINUS)) == 0
        ? 1
        : sign == Sign.NONE ? 0 : (meaning & MINUS) == 0 ? 1 : -1;
  }

  private int firstDigit(byte[] data, int at) {
    return Words.skipLeading(data, at + first, at + first + digits() - 1, blank) - at;
  }
}
