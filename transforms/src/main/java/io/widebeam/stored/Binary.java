package io.widebeam.stored;

import io.widebeam.bytes.Words;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A big-endian integer: COBOL's COMP, COMP-4 and COMP-5. */
record Binary(int length, boolean signed) implements NumberCodec {
  @Override
  public int digits() {
    return BigInteger.TWO.pow(Byte.SIZE * length - 1).toString().length() - 1;
  }

  @Override
  public void read(byte[] data, int[] starts, int rows, long[] numbers) {
    int unused = Long.SIZE - Byte.SIZE * length;
    for (int row = 0; row < rows; row++) {
      long word = Long.reverseBytes(Words.get(data, starts[row]));
      long number = signed ? word >> unused : word >>> unused;
      numbers[row] = unused < 0 || (!signed && number < 0) ? INVALID : number;
    }
  }

  @Override
  public BigInteger readWide(byte[] data, int at) {
    return signed ? new BigInteger(data, at, length) : new BigInteger(1, data, at, length);
  }

  @Override
  public byte @Nullable [] write(BigInteger number) {
    if (number.bitLength() > Byte.SIZE * length - (signed ? 1 : 0)
        || (number.signum() < 0 && !signed)) {
      return null;
    }
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[length - 1 - i] = number.shiftRight(Byte.SIZE * i).byteValue();
    }
    return bytes;
  }
}
