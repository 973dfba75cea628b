package io.widebeam.stored;

import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.bytes.Words;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.schema.Sign;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the column loop of each codec to its careful reading. */
class NumberCodecTest {
  private static final int ROWS = 300;

  private final Random random = new Random(9);

  @Test
  void packedAndBinary() {
    for (int length = 1; length <= 19; length++) {
      for (boolean signed : List.of(false, true)) {
        assertAgreement(new Packed(length, signed), length, (byte) ' ');
        assertAgreement(new Binary(length, signed), length, (byte) ' ');
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"US-ASCII", "IBM037"})
  void zoned(String name) {
    TextEncoding encoding = TextEncoding.named(name);
    for (Sign sign : Sign.values()) {
      for (int length = sign.isSeparate() ? 2 : 1; length <= 24; length++) {
        assertAgreement(new Zoned(length, sign, encoding), length, encoding.symbol(' '));
      }
    }
  }

  private void assertAgreement(NumberCodec codec, int length, byte blank) {
    byte[] data = new byte[ROWS * length + Words.SLACK];
    int[] starts = IntStream.range(0, ROWS).map(row -> row * length).toArray();
    boolean[] usual = new boolean[ROWS];
    for (int row = 0; row < ROWS; row++) {
      BigInteger number = new BigInteger(random.nextInt(4 * codec.digits()), random);
      byte[] bytes = codec.write(random.nextBoolean() ? number : number.negate());
      if (bytes != null) {
        System.arraycopy(bytes, 0, data, starts[row], length);
      }
      switch (random.nextInt(4)) {
        case 0 -> data[starts[row] + random.nextInt(length)] = (byte) random.nextInt(256);
        case 1 -> Arrays.fill(data, starts[row], starts[row] + random.nextInt(length + 1), blank);
        default ->
            usual[row] = bytes != null && codec.digits() <= 18 && number.bitLength() < Long.SIZE;
      }
    }
    long[] numbers = new long[ROWS];
    codec.read(data, starts, ROWS, numbers);
    for (int row = 0; row < ROWS; row++) {
      if (usual[row] || numbers[row] != NumberCodec.INVALID) {
        assertThat(BigInteger.valueOf(numbers[row]))
            .as("%s: %s", codec, HexFormat.of().formatHex(data, starts[row], starts[row] + length))
            .isEqualTo(codec.readWide(data, starts[row]));
      }
    }
  }
}
