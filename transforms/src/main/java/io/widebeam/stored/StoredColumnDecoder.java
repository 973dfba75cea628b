package io.widebeam.stored;

import static io.widebeam.fault.Wording.quote;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Field;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import io.widebeam.schema.Sign;
import io.widebeam.schema.Slot;
import io.widebeam.value.ValueParser;
import io.widebeam.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a column that is not stored as text, and rejects the records where its bytes are no
 * value.
 */
public final class StoredColumnDecoder {
  private final Field field;
  private final Slot slot;
  private final DataType type;
  private final TextEncoding encoding;
  private final @Nullable NumberCodec codec;
  private final ColumnVector out;
  private final BigInteger factor;
  private final Set<BigInteger> nullNumbers = new HashSet<>();
  private final ValueParser dates;
  private final ByteBuilder digits = new ByteBuilder();

  /** The stored magnitude up to which a number needs no second look; -1 if all do. */
  private final long plainLimit;

  /** The stored numbers of the {@link #nullNumbers}, as far as the column loop can give them. */
  private final long[] storedNulls;

  private final long[] numbers;
  private final @Nullable StoredDates datesLoop;

  public StoredColumnDecoder(Field field, TextEncoding encoding, int capacity) {
    this.field = field;
    this.slot = field.place();
    this.type = field.column().type();
    this.encoding = encoding;
    codec = slot.storage().usage().isFloat() ? null : NumberCodec.of(field, encoding);
    out = ColumnVector.of(type, capacity);
    factor = BigInteger.TEN.pow(slot.storage().zeros());
    dates = ValueParser.of(type, field.notation());
    field.notation().nullValues().stream()
        .filter(text -> text.matches("[-+]?\\d+(\\.\\d+)?"))
        .forEach(
            text ->
                nullNumbers.add(new BigDecimal(text).movePointRight(type.scale()).toBigInteger()));
    long largest =
        type.kind().isInteger()
            ? type.kind().largest()
            : Digits.powerOfTen(Math.min(type.precision(), DataType.LONG_PRECISION)) - 1;
    boolean exact = type.kind().isInteger() || type.kind() == Kind.DECIMAL;
    plainLimit = exact && factor.bitLength() < Long.SIZE ? largest / factor.longValue() : -1;
    storedNulls =
        nullNumbers.stream()
            .filter(number -> number.mod(factor).signum() == 0)
            .mapToLong(number -> number.divide(factor).longValue())
            .toArray();
    numbers = new long[capacity];
    datesLoop = type.kind().isTemporal() ? new StoredDates(field, capacity) : null;
  }

  /**
   * Decodes the fields' bytes, but for those that are null already. The result is valid until the
   * next call.
   */
  public ColumnVector decode(BytesVector fields, Batch batch) {
    int rows = batch.size();
    out.clear();
    if (codec == null) {
      Arrays.fill(numbers, NumberCodec.INVALID);
    } else {
      codec.read(fields.data(), fields.starts, rows, numbers);
    }
    for (long storedNull : storedNulls) {
      for (int row = 0; row < rows; row++) {
        numbers[row] = numbers[row] == storedNull ? NumberCodec.INVALID : numbers[row];
      }
    }
    long limit = plainLimit;
    long scaling = factor.longValue();
    if (datesLoop != null) {
      datesLoop.convert(numbers, rows);
      limit = Long.MAX_VALUE;
      scaling = 1;
    }
    for (int row = 0; row < rows; row++) {
      long number = numbers[row];
      if (number >= -limit && number <= limit && !fields.nulls[row]) {
        Values.setUnscaled(out, row, number * scaling);
      } else {
        decodeCarefully(fields, row, batch);
      }
    }
    return out;
  }

  private void decodeCarefully(BytesVector fields, int row, Batch batch) {
    byte[] data = fields.data();
    out.nulls[row] = true;
    String problem = fields.nulls[row] ? null : decodeOne(data, fields.starts[row], row);
    if (problem != null) {
      batch.reject(row, field.name(), show(data, fields.starts[row]) + " " + problem);
    }
  }

  private @Nullable String decodeOne(byte[] data, int at, int row) {
    if (codec == null) {
      double number = StoredFloats.read(slot, data, at);
      return (number == Math.rint(number)
                  && Double.isFinite(number)
                  && nullNumbers.contains(new BigDecimal(number).toBigInteger()))
              || Values.set(type, out, row, number)
          ? null
          : "is out of range for " + type;
    }
    BigInteger stored = codec.readWide(data, at);
    if (stored == null ? standsForNull(data, at) : nullNumbers.contains(stored.multiply(factor))) {
      return field.column().nullable() ? null : "is no value, and the column is not nullable";
    }
    if (stored == null) {
      return "is no "
          + (slot.storage().sign() == Sign.NONE ? "unsigned " : "")
          + slot.storage().usage()
          + " number"
          + (encoding.isUtf8() && data[at] < 0 && !slot.storage().usage().isBinary()
              ? ". If the file is EBCDIC, pass --encoding cp037 or its own code page"
              : "");
    }
    if (type.kind().isTemporal()) {
      digits.clear();
      digits.append(
          Strings.padStart(
              stored.toString(), requireNonNull(field.notation().dates()).digits(), '0'));
      return dates.parse(digits.array(), 0, digits.size(), out, row);
    }
    return Values.set(type, out, row, new BigDecimal(stored.multiply(factor), type.scale()))
        ? null
        : "is out of range for " + type;
  }

  private boolean standsForNull(byte[] data, int at) {
    List<String> nullValues = field.notation().nullValues();
    return isAll(data, at, encoding.symbol(' '))
        || (nullValues.contains(Notation.LOW_VALUES) && isAll(data, at, 0))
        || (nullValues.contains(Notation.HIGH_VALUES) && isAll(data, at, 0xff))
        || nullValues.contains(new String(data, at, slot.length(), encoding.charset()).strip());
  }

  private boolean isAll(byte[] data, int at, int value) {
    return Words.skipLeading(data, at, at + slot.length(), value) == at + slot.length();
  }

  private String show(byte[] data, int at) {
    return slot.storage().usage().isBinary()
        ? "0x" + HexFormat.of().withUpperCase().formatHex(data, at, at + slot.length())
        : quote(new String(data, at, slot.length(), encoding.charset()));
  }
}
