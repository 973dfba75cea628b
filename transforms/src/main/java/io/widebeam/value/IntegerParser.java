package io.widebeam.value;

import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.schema.Kind;
import org.jspecify.annotations.Nullable;

/** Reads whole numbers. */
final class IntegerParser implements ValueParser {
  private final Kind kind;
  private final long largest;
  private final SignedText digits = new SignedText();

  IntegerParser(Kind kind) {
    this.kind = kind;
    this.largest = kind.largest();
  }

  @Override
  public @Nullable String parse(byte[] text, int from, int to, ColumnVector out, int row) {
    digits.read(text, from, to);
    if (digits.from == digits.to || Digits.skip(text, digits.from, digits.to) != digits.to) {
      return "is not an integer";
    }
    int last = digits.to - 1;
    int first = Words.skipLeading(text, digits.from, last, '0');
    long tens = first == last ? 0 : Digits.parse(text, first, last);
    // Nineteen digits can pass a long's sign bit, but not its 64 bits.
    long magnitude = tens * 10 + (text[last] - '0');
    if (tens == Digits.NONE
        || Long.compareUnsigned(magnitude, digits.negative ? largest + 1 : largest) > 0) {
      return "is out of range for " + kind;
    }
    ((LongVector) out).set(row, digits.negative ? -magnitude : magnitude);
    return null;
  }
}
