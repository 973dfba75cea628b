package io.widebeam.rules;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.bytes.Words;
import io.widebeam.format.Step;
import io.widebeam.schema.Column;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import io.widebeam.value.DecimalMarks;
import io.widebeam.value.FieldParser;
import io.widebeam.value.Values;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Changes a column's type. A value that the new type cannot hold exactly makes a bad record. */
public final class Cast {
  private Cast() {}

  /**
   * The step for a column.
   *
   * @param usual the decimal mark of the input's text, which holds unless the notation has one
   */
  public static Step of(Operand operand, DataType type, Notation notation, DecimalMark usual) {
    return of(
        operand,
        type,
        operand.column().kind() == Kind.TEXT ? notation.orDecimalMark(usual) : notation);
  }

  /**
   * The steps that give numbers in text a decimal point, and reject those whose mark could separate
   * thousands.
   */
  public static List<Step> toDecimalPoints(Operand operand) {
    return List.of(
        operand.check(
            (values, row) -> values.nulls[row] || !couldGroup((BytesVector) values, row),
            DecimalMarks.DOUBT),
        TextSteps.replace(
            operand, Pattern.compile("^(\\s*[-+]?\\d*),(\\d+(?:[eE][-+]?\\d+)?\\s*)$"), "$1.$2"));
  }

  /** The step for values in a notation. */
  public static Step of(Operand operand, DataType type, Notation notation) {
    Column result = operand.column().withType(type);
    boolean nullable = result.nullable() || !notation.nullValues().isEmpty();
    if (operand.column().kind().isFloat() && type.kind().isInteger()) {
      return operand.yielding(
          type, nullable, (capacity, inputName) -> wholeNumbers(operand, type, capacity));
    }
    return operand.yielding(
        type,
        nullable,
        (capacity, inputName) -> {
          Function<Batch, BytesVector> text = operand.text(capacity);
          FieldParser parser =
              new FieldParser(new Column(result.name(), type, nullable), notation, capacity);
          return batch -> parser.parse(text.apply(batch), batch);
        });
  }

  private static boolean couldGroup(BytesVector texts, int row) {
    byte[] data = texts.data();
    int from = Words.skipLeading(data, texts.starts[row], texts.ends[row], ' ');
    int to = Words.skipTrailing(data, from, texts.ends[row], ' ');
    return DecimalMarks.couldGroup(data, from, Words.indexOfEither(data, from, to, '.', ','), to);
  }

  /** 12.0 is no integer as text, but it is one as a number. */
  private static Function<Batch, ColumnVector> wholeNumbers(
      Operand operand, DataType type, int capacity) {
    ColumnVector out = ColumnVector.of(type, capacity);
    return batch -> {
      for (int row = 0; row < batch.size(); row++) {
        Object value = Values.get(operand.column().type(), batch.vector(operand.place()), row);
        if (!Values.set(type, out, row, value)) {
          batch.reject(row, operand.column().name(), value + " does not fit " + type);
        }
      }
      return out;
    };
  }
}
