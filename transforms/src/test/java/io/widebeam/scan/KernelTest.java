package io.widebeam.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds both kernels to a byte-by-byte reading. */
class KernelTest {
  private static final byte[] ALPHABET = {
    0, 1, '\n', '\r', ' ', '"', ',', '-', 'a', 127, -128, -1, '\n' - 128, ',' - 128
  };

  private final Random random = new Random(6);

  static List<Kernel> kernels() {
    return List.of(new WordKernel(), VectorModule.newKernel().orElseThrow());
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void masksAgreeWithTheBytes(Kernel kernel) {
    for (int trial = 0; trial < 1500; trial++) {
      int to = random.nextInt(trial % 100 == 0 ? 1200 : 7);
      int from = random.nextInt(to + 1);
      int distance = random.nextInt(80);
      byte[] data = bytes(to * Kernel.BLOCK + distance);
      byte one = ascii();
      byte other = random.nextBoolean() ? one : ascii();
      long[] masks = new long[to];

      kernel.markEither(data, from, to, one, other, masks);
      assertThat(masks).isEqualTo(masks(from, to, at -> data[at] == one || data[at] == other));
      kernel.markPairs(data, from, to, one, distance, other, masks);
      assertThat(masks)
          .isEqualTo(masks(from, to, at -> data[at] == one && data[at + distance] == other));
      kernel.markNonAscii(data, from, to, masks);
      assertThat(masks).isEqualTo(masks(from, to, at -> data[at] < 0));
    }
  }

  /** Some are mostly one letter, so that whole blocks have no mark. */
  private byte[] bytes(int length) {
    int rarity = List.of(1, 40, length + 1).get(random.nextInt(3));
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] =
          random.nextInt(rarity) > 0 ? (byte) 'x' : ALPHABET[random.nextInt(ALPHABET.length)];
    }
    return bytes;
  }

  private byte ascii() {
    return (byte) (ALPHABET[random.nextInt(ALPHABET.length)] & 0x7f);
  }

  private static long[] masks(int from, int to, java.util.function.IntPredicate isMarked) {
    BitSet bits = new BitSet();
    IntStream.range(from * Kernel.BLOCK, to * Kernel.BLOCK).filter(isMarked).forEach(bits::set);
    return Arrays.copyOf(bits.toLongArray(), to);
  }
}
