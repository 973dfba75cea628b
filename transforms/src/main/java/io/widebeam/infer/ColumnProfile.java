package io.widebeam.infer;

import static io.widebeam.fault.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.Digits;
import io.widebeam.schema.Column;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Field;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import io.widebeam.schema.Slot;
import io.widebeam.value.DecimalMarks;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the values of a column that were seen so far all have in common. Profiles can be merged. */
public final class ColumnProfile implements Serializable {
  // The types that are still possible. The low bits are those of Candidates.TIMES.
  private static final long INTEGER = 1L << 60;
  private static final long FLOAT = 1L << 61;
  private static final long BOOLEAN = 1L << 62;
  private static final long TIMES = (1L << Candidates.TIMES.size()) - 1;

  // What has been seen.
  private static final int VALUE = 1;
  private static final int UNQUOTED_VALUE = 2;
  private static final int EMPTY_TEXT = 4;
  private static final int COMMA = 8;
  private static final int DECIMAL_COMMA = 16;
  private static final int DOUBTFUL_POINT = 32;
  private static final int DECIMAL_POINT = 64;

  /** A point in a file without decimal commas, which settles nothing about the other files. */
  private static final int PLAIN_POINT = 128;

  /** So many digits always survive the way through a double. */
  static final int SAFE_DIGITS = 15;

  private long possible = INTEGER | FLOAT | BOOLEAN | TIMES;
  private int seen;

  /** Keeps the column text, whatever its values. */
  public void keepAsText() {
    possible = 0;
  }

  /**
   * Takes a batch of texts into account.
   *
   * @param decimalCommas whether they come from a file in which a comma may be a decimal mark
   */
  public void observe(BytesVector texts, int rows, boolean decimalCommas, Candidates candidates) {
    byte[] data = texts.data();
    // In such a column, one more plain integer tells nothing new.
    boolean plainIntegers = (possible & ~(INTEGER | FLOAT)) == 0 && has(UNQUOTED_VALUE);
    for (int row = 0; row < rows && possible != 0; row++) {
      if (texts.nulls[row]) {
        continue;
      }
      int start = texts.starts[row];
      int from = start;
      int to = texts.ends[row];
      if (plainIntegers
          && data[from] != '0'
          && to - from <= SAFE_DIGITS
          && from < to
          && Digits.skip(data, from, to) == to) {
        continue;
      }
      seen |= from == to ? EMPTY_TEXT : 0;
      while (from < to && data[from] == ' ') {
        from++;
      }
      while (from < to && data[to - 1] == ' ') {
        to--;
      }
      if (from < to) {
        seen |= isQuoted(data, start) ? VALUE : VALUE | UNQUOTED_VALUE;
        possible &= typesOf(data, from, to, decimalCommas, candidates);
      }
    }
  }

  /** Whether a batch of texts would leave this profile as it is. */
  boolean covers(BytesVector texts, int rows, boolean decimalCommas, Candidates candidates) {
    ColumnProfile trial = new ColumnProfile();
    trial.merge(this);
    trial.observe(texts, rows, decimalCommas, candidates);
    return trial.possible == possible && trial.seen == seen;
  }

  public void merge(ColumnProfile other) {
    possible &= other.possible;
    seen |= other.seen;
  }

  /**
   * The column with the type that all its values have.
   *
   * @param notes is told why a column that is nearly a number or a date stays text
   */
  public Field toField(String name, @Nullable Slot slot, Consumer<String> notes) {
    Field text = new Field(new Column(name, DataType.TEXT, true), Notation.PLAIN, slot);
    // Empty text is a value, unless the file quotes everything and so cannot write null.
    if (!has(VALUE) || (has(EMPTY_TEXT) && has(UNQUOTED_VALUE)) || possible == 0) {
      return text;
    }
    if ((possible & (INTEGER | BOOLEAN)) != 0) {
      return text.withType(DataType.of((possible & INTEGER) != 0 ? Kind.INT64 : Kind.BOOLEAN));
    }
    if ((possible & FLOAT) != 0) {
      if ((has(COMMA) && !has(DECIMAL_COMMA)) || (has(DOUBTFUL_POINT) && !has(DECIMAL_POINT))) {
        notes.accept(
            "Column "
                + quote(name)
                + " stays text: each "
                + (has(DOUBTFUL_POINT) ? "point" : "comma")
                + " in it could separate thousands. A schema with \"decimal_comma\" settles that.");
        return text;
      }
      DecimalMark mark =
          !has(COMMA)
              ? DecimalMark.POINT
              : has(DECIMAL_POINT | PLAIN_POINT) ? DecimalMark.EITHER : DecimalMark.COMMA;
      return new Field(
          text.column().withType(DataType.of(Kind.FLOAT64)),
          Notation.PLAIN.withDecimalMark(mark),
          slot);
    }
    Candidates.Candidate time = Candidates.TIMES.get(Long.numberOfTrailingZeros(possible));
    if (time.rival() >= 0 && (possible & 1L << time.rival()) != 0) {
      notes.accept(
          "Column "
              + quote(name)
              + " stays text: no value in it tells day from month. A schema with a \"format\" settles that.");
      return text;
    }
    return new Field(text.column().withType(time.type()), time.notation(), slot);
  }

  /** Whether a value has shown that its mark is a decimal mark, and no thousands separator. */
  boolean knowsDecimalMark() {
    return has(DECIMAL_POINT | DECIMAL_COMMA);
  }

  boolean isAllQuoted() {
    return !has(UNQUOTED_VALUE);
  }

  /** Whether the text that starts at an index of its record was quoted. */
  static boolean isQuoted(byte[] data, int start) {
    return start > 0 && data[start - 1] == '"';
  }

  private boolean has(int what) {
    return (seen & what) != 0;
  }

  private long typesOf(
      byte[] data, int from, int to, boolean decimalCommas, Candidates candidates) {
    long number =
        (possible & (INTEGER | FLOAT)) == 0 ? 0 : numberTypes(data, from, to, decimalCommas);
    if (number != 0) {
      return number;
    }
    if ((possible & BOOLEAN) != 0 && candidates.isBoolean(data, from, to)) {
      return BOOLEAN;
    }
    return candidates.matching(possible & TIMES, data, from, to);
  }

  /** A plus sign or a leading zero would be lost, so a text with one is no number. */
  private long numberTypes(byte[] data, int from, int to, boolean decimalCommas) {
    int first = data[from] == '-' ? from + 1 : from;
    int mark = Digits.skip(data, first, to);
    if (mark - first > 1 && data[first] == '0') {
      return 0;
    }
    if (mark == to) {
      return mark == first
          ? 0
          : mark - first <= SAFE_DIGITS
              ? (first > from && data[first] == '0' ? FLOAT : INTEGER | FLOAT)
              : longInteger(data, from, to);
    }
    int end = mark;
    if (data[mark] == '.' || (decimalCommas && data[mark] == ',')) {
      end = Digits.skip(data, mark + 1, to);
      if (end == mark + 1) {
        return 0;
      }
      boolean doubtful = decimalCommas && DecimalMarks.couldGroup(data, from, mark, to);
      seen |=
          data[mark] == ','
              ? (doubtful ? COMMA : COMMA | DECIMAL_COMMA)
              : doubtful ? DOUBTFUL_POINT : decimalCommas ? DECIMAL_POINT : PLAIN_POINT;
    }
    if (end == first || (end < to && (data[end] | 0x20) != 'e')) {
      return 0;
    }
    return (end == to && end - first <= SAFE_DIGITS + 1)
            || survivesDouble(new String(data, from, to - from, UTF_8))
        ? FLOAT
        : 0;
  }

  private static long longInteger(byte[] data, int from, int to) {
    Long value =
        com.google.common.primitives.Longs.tryParse(new String(data, from, to - from, UTF_8));
    return value == null
        ? 0
        : value >= -(1L << 53) && value <= 1L << 53 ? INTEGER | FLOAT : INTEGER;
  }

  /** Whether the nearest double, printed shortest or to as many digits, gives the number back. */
  private static boolean survivesDouble(String text) {
    if (text.length() > 100) {
      return false;
    }
    try {
      String pointed = text.replace(',', '.');
      double nearest = ch.randelshofer.fastdoubleparser.JavaDoubleParser.parseDouble(pointed);
      String shortest = NumberOutput.toString(nearest, true);
      // Most long numbers were printed that way, which spares the arithmetic.
      if (shortest.equals(pointed)) {
        return true;
      }
      BigDecimal number = new BigDecimal(pointed);
      return Double.isFinite(nearest)
          && (new BigDecimal(shortest).compareTo(number) == 0
              || new BigDecimal(nearest)
                      .round(new MathContext(number.precision(), RoundingMode.HALF_EVEN))
                      .compareTo(number)
                  == 0);
    } catch (NumberFormatException e) {
      return false;
    }
  }
}
