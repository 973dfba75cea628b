package io.widebeam.infer;

import static io.widebeam.fault.Wording.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.fault.RunFailedException;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Meaning;
import io.widebeam.schema.Notation;
import io.widebeam.value.DecimalMarks;
import io.widebeam.value.NumberText;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Counts what the values of a sort key look like. A column without a type may still be all numbers,
 * and one that is mostly numbers or dates must not be sorted as text unasked.
 */
final class KeyCensus implements Serializable {
  private static final int LONGEST_EXAMPLE = 400;
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?\\d{1,3}([,.' ]\\d{3}){1,20}([.,]\\d+)?");

  /** The dates and times whose text is not in their order. */
  private static final Pattern DATE =
      Pattern.compile(
          String.join(
                  "|",
                  "\\d\\d?([./-])\\d\\d?\\1\\d{4}(\\D.*)?",
                  "(\\d\\d?/\\d\\d?/|\\d\\d\\.\\d\\d\\.)\\d\\d( .*)?",
                  "\\d{4}([./])\\d\\d?\\5\\d\\d?( .*)?",
                  "\\d\\d?[- /]MONTH[- /]\\d\\d.*",
                  "MONTH \\d\\d?,? \\d{4}.*",
                  "\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]+ ?[-+]\\d\\d.*")
              .replace("MONTH", "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"),
          Pattern.CASE_INSENSITIVE);

  private enum Look {
    NUMBER,
    /** A number that has, or could have, its thousands set off. */
    GROUPED,
    BARE_EXPONENT,
    DATE,
    OTHER
  }

  private final EnumMap<Look, Long> counts = new EnumMap<>(Look.class);

  /** The first value of each look. */
  private final EnumMap<Look, String> examples = new EnumMap<>(Look.class);

  private boolean hasFraction;
  private boolean hasDecimalCommas;

  /**
   * Counts a batch.
   *
   * @param areTimes whether all values are known to be times of one spelling
   */
  void observe(BytesVector texts, int rows, boolean decimalCommas, boolean areTimes) {
    NumberText number = new NumberText();
    byte[] data = texts.data();
    Multiset<Look> found = EnumMultiset.create(Look.class);
    hasDecimalCommas |= decimalCommas;
    for (int row = 0; row < rows; row++) {
      int from =
          texts.nulls[row] ? 0 : Words.skipLeading(data, texts.starts[row], texts.ends[row], ' ');
      int to = texts.nulls[row] ? 0 : Words.skipTrailing(data, from, texts.ends[row], ' ');
      if (from < to) {
        Look look =
            areTimes && !found.isEmpty()
                ? found.iterator().next()
                : lookOf(data, from, to, decimalCommas, number);

        if (found.add(look, 1) == 0) {
          examples.putIfAbsent(
              look, new String(data, from, Math.min(to - from, LONGEST_EXAMPLE), UTF_8));
        }
      }
    }
    found.forEachEntry((look, count) -> counts.merge(look, (long) count, Long::sum));
  }

  /** Adds the values that come after these. */
  void merge(KeyCensus later) {
    later.counts.forEach((look, count) -> counts.merge(look, count, Long::sum));
    later.examples.forEach(examples::putIfAbsent);
    hasFraction |= later.hasFraction;
    hasDecimalCommas |= later.hasDecimalCommas;
  }

  /**
   * How a key compares that has no type.
   *
   * @throws RunFailedException if that is not clear
   */
  Meaning order(String column) {
    long all = counts.values().stream().mapToLong(count -> count).sum();
    long numbers = count(Look.NUMBER) + (hasFraction ? count(Look.BARE_EXPONENT) : 0);
    if (numbers == all && all > 0) {
      return Meaning.of(
          DataType.of(Kind.DECIMAL),
          Notation.PLAIN.withDecimalMark(
              hasDecimalCommas ? DecimalMark.EITHER : DecimalMark.POINT));
    }
    if (2 * (numbers + count(Look.GROUPED)) > all) {
      throw new RunFailedException(
          "Most values of the key "
              + quote(column)
              + " are numbers, but "
              + example(Look.OTHER, Look.DATE, Look.GROUPED, Look.BARE_EXPONENT)
              + " is not clearly one. Say how it compares, with :text or :number after its name.");
    }
    if (2 * count(Look.DATE) > all) {
      throw new RunFailedException(
          "Most values of the key "
              + quote(column)
              + " are dates, but "
              + (count(Look.DATE) < all
                  ? example(Look.OTHER, Look.NUMBER, Look.GROUPED, Look.BARE_EXPONENT)
                      + " is not spelled as they are"
                  : "they do not settle how " + example(Look.DATE) + " is to be read")
              + ". Give a schema with its \"format\", or compare it as text, with :text after its name.");
    }
    return Meaning.UNKNOWN;
  }

  private long count(Look look) {
    return counts.getOrDefault(look, 0L);
  }

  private String example(Look... looks) {
    return quote(
        Stream.of(looks).map(examples::get).filter(Objects::nonNull).findFirst().orElseThrow());
  }

  private Look lookOf(byte[] data, int from, int to, boolean decimalCommas, NumberText number) {
    if (number.read(data, from, to, decimalCommas)) {
      hasFraction |= number.mark < to && !number.hasBareExponent;
      return number.hasBareExponent
          ? Look.BARE_EXPONENT
          : decimalCommas
                  && DecimalMarks.couldGroup(data, from, number.mark, to)
                  && number.end == to
              ? Look.GROUPED
              : Look.NUMBER;
    }
    int digits = number.mark - number.start;
    if (digits > 0
        && digits <= 3
        && Digits.skip(data, number.mark + 1, to) == number.mark + 4
        && matches(GROUPED, data, from, to)) {
      return Look.GROUPED;
    }
    return startsLikeADate(data, from, to) && matches(DATE, data, from, to)
        ? Look.DATE
        : Look.OTHER;
  }

  /** Spares most text the pattern: the third word of a date is a number. */
  private static boolean startsLikeADate(byte[] data, int from, int to) {
    int gaps = 0;
    for (int at = from + 1; at < to; at++) {
      if (isGap(data[at - 1]) && !isGap(data[at]) && ++gaps == 2) {
        return Digits.skip(data, at, to) > at;
      }
    }
    return false;
  }

  /** True of a blank, comma, hyphen, point and slash. */
  private static boolean isGap(byte b) {
    return b >= ' ' && b <= '/';
  }

  private static boolean matches(Pattern pattern, byte[] data, int from, int to) {
    return pattern
        .matcher(new String(data, from, Math.min(to - from, LONGEST_EXAMPLE), ISO_8859_1))
        .matches();
  }
}
