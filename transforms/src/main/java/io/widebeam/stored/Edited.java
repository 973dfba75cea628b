package io.widebeam.stored;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.widebeam.encoding.TextEncoding;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A number that is laid out by a picture, such as {@code $Z,ZZ9.99CR}. */
record Edited(String picture, int scale, TextEncoding encoding) implements NumberCodec {
  private static final Pattern FORM =
      Pattern.compile(
          "[ *$]*(?<lead>[-+]?)[ *$]*(?<whole>\\d{1,3}(?:,\\d{3})+|\\d*)(?<point>\\.?)(?<rest>\\d*[{}A-R]??)[ *]*(?<trail>[-+]|CR|DB)? *");

  @Override
  public int digits() {
    return CharMatcher.anyOf("9Z*").countIn(picture)
        + Math.max(CharMatcher.anyOf("+-$").countIn(picture) - 2, 0);
  }

  @Override
  public void read(byte[] data, int[] starts, int rows, long[] numbers) {
    Arrays.fill(numbers, 0, rows, INVALID);
  }

  @Override
  public @Nullable BigInteger readWide(byte[] data, int at) {
    Matcher form = FORM.matcher(new String(data, at, shown().length(), encoding.charset()));
    if (!form.matches() || (!form.group("lead").isEmpty() && form.group("trail") != null)) {
      return null;
    }
    String digits = form.group("whole").replace(",", "") + form.group("rest");
    if (digits.isEmpty()) {
      return form.group().contains("*") ? BigInteger.ZERO : null;
    }
    boolean negative = (form.group("lead") + form.group("trail")).matches("-null|-|CR|DB");
    char last = digits.charAt(digits.length() - 1);
    if (last > '9') {
      if (!picture.startsWith("S")) {
        return null;
      }
      negative = Zoned.NEGATIVE.indexOf(last) >= 0;
      digits =
          digits.substring(0, digits.length() - 1)
              + (negative ? Zoned.NEGATIVE : Zoned.POSITIVE).indexOf(last);
    }
    boolean hasPoint = !form.group("point").isEmpty();
    if (hasPoint != picture.contains(".") || (hasPoint && form.group("rest").length() > scale)) {
      return null;
    }
    BigInteger number =
        new BigInteger(digits + "0".repeat(hasPoint ? scale - form.group("rest").length() : 0));
    return negative ? number.negate() : number;
  }

  @Override
  public byte @Nullable [] write(BigInteger number) {
    boolean negative = number.signum() < 0;
    StringBuilder digits =
        new StringBuilder(Strings.padStart(number.abs().toString(), Math.max(scale, 1), '0'));
    if (picture.startsWith("S")) {
      digits.setCharAt(
          digits.length() - 1,
          (negative ? Zoned.NEGATIVE : Zoned.POSITIVE)
              .charAt(digits.charAt(digits.length() - 1) - '0'));
    }
    char[] text = shown().toCharArray();
    boolean floated = false;
    for (int i = text.length - 1; i >= 0; i--) {
      // A floating symbol takes the place of a comma that has no digit before it.
      char symbol =
          text[i] == ',' && digits.length() == 0 && i > 0 && "+-$".indexOf(text[i - 1]) >= 0
              ? text[i - 1]
              : text[i];
      boolean floats =
          "+-$".indexOf(symbol) >= 0 && shown().indexOf(symbol) != shown().lastIndexOf(symbol);
      if (digits.length() > 0
          && ("9Z*".indexOf(symbol) >= 0 || (floats && i > shown().indexOf(symbol)))) {
        text[i] = digits.charAt(digits.length() - 1);
        digits.setLength(digits.length() - 1);
      } else if (symbol != ',' || (digits.length() == 0 && text[Math.max(i - 1, 0)] != '9')) {
        text[i] = floats && floated ? ' ' : insertion(symbol, i, negative);
        floated |= floats;
      }
    }
    return digits.length() > 0 || (negative && !picture.matches("S.*|.*([-+]|CR|DB).*"))
        ? null
        : new String(text).getBytes(encoding.charset());
  }

  /** What stands for a symbol that gets no digit. */
  private char insertion(char symbol, int index, boolean negative) {
    return switch (symbol) {
      case '9' -> '0';
      case '+' -> negative ? '-' : '+';
      case '-', 'C', 'R', 'D' -> negative ? symbol : ' ';
      case 'B' -> negative && shown().startsWith("DB", index - 1) ? symbol : ' ';
      case 'Z', ',' -> picture.contains("*") ? '*' : ' ';
      default -> symbol;
    };
  }

  /** The symbols that take a character. */
  private String shown() {
    return CharMatcher.anyOf("SV").removeFrom(picture);
  }
}
