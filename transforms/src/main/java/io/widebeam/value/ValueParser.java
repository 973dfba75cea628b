package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Notation;
import org.jspecify.annotations.Nullable;

/**
 * Reads values of one type from text without blanks around it. The whole text must be the value.
 */
public interface ValueParser {
  /**
   * Parses a range of an array with slack into a row of a vector of the parser's type.
   *
   * @return null, or what is wrong with the text, worded to follow it: "is not an integer"
   */
  @Nullable String parse(byte[] text, int from, int to, ColumnVector out, int row);

  /** A parser for one thread. */
  static ValueParser of(DataType type, Notation notation) {
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanParser();
      case INT16, INT32, INT64 -> new IntegerParser(type.kind());
      case FLOAT16, FLOAT32, FLOAT64, DECIMAL -> {
        ValueParser number =
            type.kind().isFloat()
                ? new FloatParser(type.kind())
                : new DecimalParser(type, notation);
        DecimalMark mark = notation.decimalMark();
        yield mark == DecimalMark.USUAL || mark == DecimalMark.POINT
            ? number
            : new DecimalMarks(mark, number);
      }
      case DATE, TIMESTAMP -> new TemporalParser(type, notation);
      case TEXT ->
          (text, from, to, out, row) -> {
            ((BytesVector) out).set(row, text, from, to);
            return null;
          };
    };
  }
}
