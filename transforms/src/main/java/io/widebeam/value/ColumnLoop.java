package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.RowList;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Notation;
import java.util.Optional;

/**
 * Reads a whole column of text at once, with no call for each value and no branch on a value's
 * length or sign. It knows the usual spellings of its type, and gives them the values that a {@link
 * ValueParser} would. Any other text, good or bad, it leaves over for that parser.
 */
public interface ColumnLoop {
  /**
   * Sets the value of each row that is not null, or adds the row to those that are left over. The
   * nulls of {@code out} are the caller's to set.
   */
  void parse(BytesVector text, int rows, ColumnVector out, RowList leftOver);

  /** A loop for one thread; empty for text, and for times in a pattern that no loop reads. */
  static Optional<ColumnLoop> of(DataType type, Notation notation, int capacity) {
    return switch (type.kind()) {
      case BOOLEAN -> Optional.of(BooleanParser::parseColumn);
      case INT16, INT32, INT64 -> Optional.of(new IntegerLoop(type.kind(), capacity));
      case FLOAT16, FLOAT32, FLOAT64 -> Optional.of(new FloatLoop(type.kind(), notation, capacity));
      case DECIMAL -> Optional.of(new DecimalLoop(type, notation, capacity));
      case DATE, TIMESTAMP ->
          TimeSyntax.steps(type, notation.dates())
              .map(steps -> new TimeLoop(type, steps, capacity));
      case TEXT -> Optional.empty();
    };
  }
}
