package io.widebeam.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.batch.BytesVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyFinderTest {
  private static final int[] LETTERS = "aaabbA .1|(\0\177é😀".codePoints().toArray();

  private static final List<String> PIECES =
      List.of(
          "a",
          "b",
          "ab",
          "ba ",
          "é",
          ".",
          "\\.",
          "\\d",
          "\\b",
          "^",
          "$",
          "|",
          "?",
          "*",
          "+",
          "{0,2}",
          "(a)",
          "(b|)",
          "(?:a b)",
          "(?i)",
          "(?<=a)",
          "(?<!b)",
          "(?!a)",
          "[ab]",
          "[^a]",
          "[a[|]]",
          "[]|]",
          "[(]",
          "\\Qa|\\E",
          "\\x61",
          "\\(",
          "]",
          "}",
          "\\A",
          "(",
          ")",
          "()",
          "\\S+",
          "(\\w*)",
          "[^ ]+ ",
          "([^ .]*)",
          "[^|]{3,20}",
          "[\\x00-1a]+",
          "a{2}",
          "[a-b]",
          "[é]",
          "[a-é]",
          "[ -A]",
          "[^ -a]",
          "[ -~][ -~][ -~]",
          "ab.");

  @Test
  void agreesWithAPlainSearchOfEachLine() {
    Random random = new Random(1);
    int matches = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      Pattern pattern;
      try {
        pattern =
            Pattern.compile(
                random
                    .ints(1 + random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining()),
                Pattern.UNIX_LINES);
      } catch (PatternSyntaxException invalid) {
        continue;
      }
      BytesVector lines = new BytesVector(12);
      List<String> expected = new ArrayList<>();
      for (int row = 0; row < 12; row++) {
        String line =
            random
                .ints(random.nextInt(trial % 2 == 0 ? 7 : 50), 0, LETTERS.length - trial % 3)
                .mapToObj(i -> Character.toString(LETTERS[i]))
                .collect(joining());
        lines.set(row, line);
        Matcher match = pattern.matcher(line);
        if (match.find() && match.group(Math.min(match.groupCount(), 1)) != null) {
          expected.add(row + match.group(Math.min(match.groupCount(), 1)));
        }
      }
      List<String> found = new ArrayList<>();
      new KeyFinder(pattern)
          .find(
              lines,
              12,
              (row, from, to) -> found.add(row + new String(lines.data(), from, to - from, UTF_8)));
      assertThat(found).as(pattern.pattern()).isEqualTo(expected);
      matches += found.size();
    }
    assertThat(matches).isGreaterThan(1000);
  }

  @ParameterizedTest
  @CsvSource({"(?<=(.))$, a😀, 😀", "(?<=(.)), 😀, 😀", "(\\B.+), a😀b, 😀b"})
  void aKeyNeverHasHalfACharacter(String regex, String line, String key) {
    BytesVector lines = new BytesVector(1);
    lines.set(0, line);
    List<String> found = new ArrayList<>();
    new KeyFinder(Pattern.compile(regex))
        .find(
            lines,
            1,
            (row, from, to) -> found.add(new String(lines.data(), from, to - from, UTF_8)));
    assertThat(found).containsExactly(key);
  }

  @Test
  void aLaterStartInTheLineMatchesAfterAnEarlierOneHasFailed() {
    List<String> texts =
        List.of(
            "GET /day/2026/1x/02 GET /day/2026/10/03 GET /day/2026/10/04 ",
            "GET /day/2026/10/0",
            "GET /day/2026/é GET /day/2027/01/01 ",
            "GET /dax/2026/10/05 GET /day/2026/10/0: GET /day/2026/10//5 ");
    BytesVector lines = new BytesVector(texts.size());
    for (int row = 0; row < texts.size(); row++) {
      lines.set(row, texts.get(row));
    }

    List<String> found = new ArrayList<>();
    new KeyFinder(Pattern.compile("GET /day/(\\d\\d\\d\\d/\\d\\d/\\d\\d) "))
        .find(
            lines,
            texts.size(),
            (row, from, to) ->
                found.add(row + " " + new String(lines.data(), from, to - from, UTF_8)));

    assertThat(found).containsExactly("0 2026/10/03", "2 2027/01/01");
  }
}
