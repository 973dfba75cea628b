package io.widebeam.stored;

import io.widebeam.encoding.TextEncoding;
import io.widebeam.schema.Field;
import io.widebeam.schema.Sign;
import io.widebeam.schema.Storage;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads and writes the whole number that a field's digits spell, without its point. */
public interface NumberCodec {
  /** What {@link #read} gives for bytes that are no such number, or too long a one. */
  long INVALID = Long.MIN_VALUE;

  /** The codec of a zoned, packed, binary or edited field. */
  static NumberCodec of(Field field, TextEncoding encoding) {
    Storage storage = field.place().storage();
    int length = field.place().length();
    return switch (storage.usage()) {
      case ZONED -> new Zoned(length, storage.sign(), encoding);
      case PACKED -> new Packed(length, storage.sign() != Sign.NONE);
      case BINARY -> new Binary(length, storage.sign() != Sign.NONE);
      default -> new Edited(storage.picture(), field.column().type().scale(), encoding);
    };
  }

  /** The most digits of which every number fits. */
  int digits();

  /**
   * Reads the number at each of some indexes of an array with slack, in one loop. One that it does
   * not find is {@link #INVALID}, and is left to {@link #readWide}.
   */
  void read(byte[] data, int[] starts, int rows, long[] numbers);

  /** The number at an index, of any size; null if the bytes are no such number. */
  @Nullable BigInteger readWide(byte[] data, int at);

  /** The bytes of a number; null if it does not fit. */
  byte @Nullable [] write(BigInteger number);
}
