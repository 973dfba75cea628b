package io.widebeam.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.schema.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads decimal and scientific notation, NaN and infinity, correctly rounded. */
final class FloatParser implements ValueParser {
  private static final String NO_NUMBER = "is not a number";

  private final Kind kind;
  private final SignedText number = new SignedText();

  FloatParser(Kind kind) {
    this.kind = kind;
  }

  @Override
  public @Nullable String parse(byte[] text, int from, int to, ColumnVector out, int row) {
    number.read(text, from, to);
    return parseUnsigned(text, number.from, number.to, (LongVector) out, row);
  }

  /** Checks the syntax first, since the library also takes Java's hexadecimal and suffixes. */
  private @Nullable String parseUnsigned(byte[] text, int from, int to, LongVector out, int row) {
    int point = Digits.skip(text, from, to);
    boolean pointed = point < to && text[point] == '.';
    int mantissaEnd = pointed ? Digits.skip(text, point + 1, to) : point;
    if (mantissaEnd - from == (pointed ? 1 : 0)) {
      return parseWord(new String(text, from, Math.min(to - from, 9), UTF_8), out, row);
    }
    if (mantissaEnd < to) {
      int exponent = mantissaEnd + (SignedText.isSign(text[mantissaEnd + 1]) ? 2 : 1);
      if ((text[mantissaEnd] | 0x20) != 'e'
          || exponent >= to
          || Digits.skip(text, exponent, to) != to) {
        return NO_NUMBER;
      }
    }
    double value =
        kind == Kind.FLOAT32
            ? JavaFloatParser.parseFloat(text, from, to - from)
            : Values.round(kind, JavaDoubleParser.parseDouble(text, from, to - from));
    if (Double.isInfinite(value) || (value == 0 && !isZero(text, from, point, mantissaEnd))) {
      return "is out of range for " + kind;
    }
    out.setDouble(row, number.negative ? -value : value);
    return null;
  }

  private @Nullable String parseWord(String word, LongVector out, int row) {
    switch (word.toLowerCase(Locale.ROOT)) {
      case "nan" -> out.setDouble(row, Double.NaN);
      case "inf", "infinity" ->
          out.setDouble(row, number.negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
      default -> {
        return NO_NUMBER;
      }
    }
    return null;
  }

  private static boolean isZero(byte[] text, int from, int point, int end) {
    return Words.skipLeading(text, from, point, '0') == point
        && Words.skipLeading(text, point + 1, end, '0') == end;
  }
}
