package io.widebeam.scan;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernel on the Vector API. Only {@link VectorModule} names it, since the module may be
 * missing.
 */
final class VectorKernel implements Kernel {
  private static final VectorSpecies<Byte> SPECIES =
      ByteVector.SPECIES_PREFERRED.length() > BLOCK
          ? ByteVector.SPECIES_512
          : ByteVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  @Override
  public void markEither(byte[] data, int from, int to, byte one, byte other, long[] masks) {
    ByteVector ones = ByteVector.broadcast(SPECIES, one);
    ByteVector others = ByteVector.broadcast(SPECIES, other);
    for (int block = from; block < to; block++) {
      long mask = 0;
      for (int i = 0; i < BLOCK; i += LANES) {
        ByteVector bytes = ByteVector.fromArray(SPECIES, data, block * BLOCK + i);
        mask |= (bytes.eq(ones).toLong() | bytes.eq(others).toLong()) << i;
      }
      masks[block] = mask;
    }
  }

  @Override
  public void markPairs(
      byte[] data, int from, int to, byte first, int distance, byte last, long[] masks) {
    ByteVector firsts = ByteVector.broadcast(SPECIES, first);
    ByteVector lasts = ByteVector.broadcast(SPECIES, last);
    for (int block = from; block < to; block++) {
      long mask = 0;
      for (int i = 0; i < BLOCK; i += LANES) {
        int at = block * BLOCK + i;
        mask |=
            (ByteVector.fromArray(SPECIES, data, at).eq(firsts).toLong()
                    & ByteVector.fromArray(SPECIES, data, at + distance).eq(lasts).toLong())
                << i;
      }
      masks[block] = mask;
    }
  }

  @Override
  public void markNonAscii(byte[] data, int from, int to, long[] masks) {
    ByteVector zeros = ByteVector.zero(SPECIES);
    for (int block = from; block < to; block++) {
      long mask = 0;
      for (int i = 0; i < BLOCK; i += LANES) {
        mask |= ByteVector.fromArray(SPECIES, data, block * BLOCK + i).lt(zeros).toLong() << i;
      }
      masks[block] = mask;
    }
  }
}
