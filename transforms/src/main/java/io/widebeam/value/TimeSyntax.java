package io.widebeam.value;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.widebeam.bytes.Words;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DatePattern;
import io.widebeam.schema.Kind;
import io.widebeam.value.TimeParts.Part;
import io.widebeam.value.TimeStep.Fixed;
import io.widebeam.value.TimeStep.Fraction;
import io.widebeam.value.TimeStep.Literal;
import io.widebeam.value.TimeStep.Offset;
import io.widebeam.value.TimeStep.OptionalSeconds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a pattern into {@link TimeStep}s. They accept only what {@code java.time} would, so a
 * pattern with anything unusual has none.
 */
final class TimeSyntax {
  private static final Map<Character, Part> NUMBERS =
      Map.of(
          'y',
          Part.YEAR,
          'u',
          Part.YEAR,
          'M',
          Part.MONTH,
          'd',
          Part.DAY,
          'D',
          Part.DAY_OF_YEAR,
          'H',
          Part.HOUR,
          'h',
          Part.HOUR,
          'm',
          Part.MINUTE,
          's',
          Part.SECOND);

  private static final Map<String, Integer> OFFSETS =
      Map.of(
          "X", Offset.Z | Offset.HOURS | Offset.COMPACT,
          "XX", Offset.Z | Offset.COMPACT,
          "XXX", Offset.Z | Offset.WITH_COLON,
          "x", Offset.HOURS,
          "xx", Offset.COMPACT,
          "xxx", Offset.WITH_COLON,
          "Z", Offset.COMPACT);

  /**
   * The letters of a pattern, sorted, if each part comes once and none is missing between the
   * others.
   */
  private static final Pattern WHOLE = Pattern.compile("y(Md?|D)((H|ha)(m(sS?)?)?[XxZ]?)?");

  private static final String LETTER_ORDER = "yMdDHhamsSXxZ";
  private static final List<String> OPTIONAL_SECONDS = List.of("[", ":", "ss", "]");

  private final DatePattern pattern;
  private final List<String> tokens;
  private final List<TimeStep> steps = new ArrayList<>();
  private final List<Character> letters = new ArrayList<>();

  private TimeSyntax(DatePattern pattern) {
    this.pattern = pattern;
    this.tokens = pattern.tokens();
  }

  /** The steps of a pattern, or of ISO 8601 if there is none. */
  static Optional<List<TimeStep>> steps(DataType type, @Nullable DatePattern pattern) {
    if (pattern == null) {
      return Optional.of(iso(type));
    }
    boolean fitsType = type.kind() == Kind.DATE || pattern.hasZone() == type.utc();
    boolean hasApostrophe = pattern.text().contains("''");
    return fitsType && !hasApostrophe ? new TimeSyntax(pattern).compile() : Optional.empty();
  }

  private static List<TimeStep> iso(DataType type) {
    List<TimeStep> steps = new ArrayList<>();
    steps.add(new Fixed('\0', Part.YEAR, 4));
    steps.add(new Fixed('-', Part.MONTH, 2));
    steps.add(new Fixed('-', Part.DAY, 2));
    if (type.kind() == Kind.TIMESTAMP) {
      steps.add(new Literal('T', ' '));
      steps.add(new Fixed('\0', Part.HOUR, 2));
      steps.add(new Fixed(':', Part.MINUTE, 2));
      steps.add(new OptionalSeconds());
      steps.add(new Fraction(true, 1, 6));
    }
    if (type.utc()) {
      steps.add(new Offset(Offset.Z | Offset.HOURS | Offset.COMPACT | Offset.WITH_COLON));
    }
    return steps;
  }

  private Optional<List<TimeStep>> compile() {
    for (int i = 0; i < tokens.size(); i++) {
      if (Collections.indexOfSubList(tokens, OPTIONAL_SECONDS) == i) {
        letters.add('s');
        steps.add(new OptionalSeconds());
        i += OPTIONAL_SECONDS.size() - 1;
      } else if (!add(tokens.get(i), i + 1 < tokens.size() ? tokens.get(i + 1) : "")) {
        return Optional.empty();
      }
    }
    letters.sort(Comparator.comparingInt(LETTER_ORDER::indexOf));
    boolean whole =
        WHOLE.matcher(letters.stream().map(String::valueOf).collect(joining())).matches();
    boolean fractionHasSeconds = !letters.contains('S') || !tokens.contains("[");
    // A step reads up to two words from where its cursor is.
    int reach = steps.stream().mapToInt(TimeStep::longest).sum() + 2 * Long.BYTES;
    return whole && fractionHasSeconds && reach <= Words.SLACK
        ? Optional.of(steps)
        : Optional.empty();
  }

  private boolean add(String token, String next) {
    if (isLiteral(token)) {
      token.replace("'", "").chars().forEach(c -> steps.add(new Literal((char) c, (char) c)));
      return true;
    }
    letters.add(token.charAt(0) == 'u' ? 'y' : token.charAt(0));
    if (token.matches("yy|yyyy|uu|uuuu|MM|dd|DDD|HH|hh|mm|ss")) {
      addFixed(requireNonNull(NUMBERS.get(token.charAt(0))), token.length());
    } else if (token.matches("[MdHhms]") && (isLiteral(next) || next.isEmpty())) {
      steps.add(new TimeStep.OneOrTwo(requireNonNull(NUMBERS.get(token.charAt(0)))));
    } else if (token.matches("S{1,6}")) {
      steps.add(new Fraction(false, token.length(), token.length()));
    } else if (token.matches("MMMM?")) {
      steps.add(new TimeWords.MonthName(token.length() == 4));
    } else if (token.equals("a") && letters.contains('h')) {
      steps.add(new TimeWords.HalfOfDay());
    } else if (OFFSETS.containsKey(token) && next.isEmpty()) {
      steps.add(new Offset(OFFSETS.get(token)));
    } else {
      return false;
    }
    return true;
  }

  private void addFixed(Part part, int width) {
    char mark = 0;
    if (Iterables.getLast(steps, null) instanceof Literal before) {
      mark = before.one();
      steps.remove(steps.size() - 1);
    }
    steps.add(new Fixed(mark, part, width));
    if (part == Part.YEAR && width == 2) {
      steps.add(new TimeWords.Century(pattern.pivotYear()));
    }
  }

  private static boolean isLiteral(String token) {
    return token.matches("[-/.:, _]|'[A-Za-z ]+'");
  }
}
