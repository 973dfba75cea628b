package io.widebeam.stored;

import com.google.common.base.Strings;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Packed decimal: COBOL's COMP-3. */
record Packed(int length, boolean signed) implements NumberCodec {
  /** The last half bytes that are a sign, and those that are a minus: a bit for each. */
  private static final int SIGNS = 0xfc00;

  private static final int MINUSES = 1 << 0xb | 1 << 0xd;

  @Override
  public int digits() {
    return 2 * length - 1;
  }

  @Override
  public void read(byte[] data, int[] starts, int rows, long[] numbers) {
    // The last word has the sign and 15 digits. Three more fit a long.
    int lowLength = Math.min(length, Long.BYTES);
    int highLength = length - lowLength;
    for (int row = 0; row < rows; row++) {
      int at = starts[row];
      long low = bigEndian(data, at + highLength, lowLength);
      long high = highLength == 0 ? 0 : bigEndian(data, at, highLength);
      int sign = signOf((int) low);
      boolean valid =
          (sign & 1) != 0
              && (nonDigits(low >>> 4) | nonDigits(high) | high >>> 12) == 0
              && highLength <= Long.BYTES;
      long magnitude = join(low >>> 4) + (high == 0 ? 0 : join(high) * Digits.powerOfTen(15));
      numbers[row] = valid ? sign * magnitude : INVALID;
    }
  }

  @Override
  public @Nullable BigInteger readWide(byte[] data, int at) {
    int sign = signOf(data[at + length - 1]);
    if (sign == 0) {
      return null;
    }
    String digits = HexFormat.of().formatHex(data, at, at + length).substring(0, digits());
    return digits.chars().anyMatch(c -> c > '9')
        ? null
        : new BigInteger(sign < 0 ? "-" + digits : digits);
  }

  @Override
  public byte @Nullable [] write(BigInteger number) {
    String digits = Strings.padStart(number.abs().toString(), digits(), '0');
    return digits.length() > digits() || (number.signum() < 0 && !signed)
        ? null
        : HexFormat.of().parseHex(digits + (!signed ? "F" : number.signum() < 0 ? "D" : "C"));
  }

  /** 1 or -1; 0 if the last half byte is no sign that the field can have. */
  private int signOf(int last) {
    int code = last & 0xf;
    int minus = MINUSES >>> code & 1;
    return (SIGNS >>> code & 1) - (signed ? 2 * minus : minus);
  }

  private static long bigEndian(byte[] data, int at, int count) {
    return Long.reverseBytes(Words.get(data, at)) >>> (Long.SIZE - Byte.SIZE * count);
  }

  /** A half byte is above 9 if it has its highest bit and one of the next two. */
  private static long nonDigits(long digits) {
    return digits & ((digits << 1) | (digits << 2)) & 0x8888888888888888L;
  }

  private static long join(long digits) {
    long pairs = (digits & 0x0f0f0f0f0f0f0f0fL) + ((digits >>> 4) & 0x0f0f0f0f0f0f0f0fL) * 10;
    long fours = (pairs & 0x00ff00ff00ff00ffL) + ((pairs >>> 8) & 0x00ff00ff00ff00ffL) * 100;
    long eights = (fours & 0x0000ffff0000ffffL) + ((fours >>> 16) & 0x0000ffff0000ffffL) * 10_000;
    return (eights & 0xffffffffL) + (eights >>> 32) * 100_000_000;
  }
}
