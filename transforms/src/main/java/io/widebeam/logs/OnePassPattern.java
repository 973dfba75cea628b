package io.widebeam.logs;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Booleans;
import io.widebeam.logs.PatternStep.Run;
import io.widebeam.logs.PatternStep.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fast lane for expressions that never backtrack, such as {@code GET /(\d+)/[^ ]+}: a row of
 * classes, each repeated only where the next cannot start. It works on the bytes of ASCII text.
 */
final class OnePassPattern {
  private static final int ASCII = 128;
  private static final Pattern CLASS = Pattern.compile("\\[.*|\\.|\\\\[dDsSwWt]", Pattern.DOTALL);

  private final PatternStep[] steps;
  private final int keyStartStep;
  private final int keyEndStep;
  private final boolean anchored;

  /** Where each step of the last match started, and where the last ended. */
  private final int[] stepStarts;

  private OnePassPattern(List<Run> runs, int groupStart, int groupEnd, boolean anchored) {
    List<PatternStep> all = steps(runs.subList(0, groupStart));
    this.keyStartStep = all.size();
    all.addAll(steps(runs.subList(groupStart, groupEnd)));
    this.keyEndStep = all.size();
    all.addAll(steps(runs.subList(groupEnd, runs.size())));
    this.steps = all.toArray(PatternStep[]::new);
    this.stepStarts = new int[steps.length + 1];
    this.anchored = anchored;
  }

  /** Null if the expression is not of this kind, or has more than one group. */
  static @Nullable OnePassPattern of(List<String> tokens) {
    List<Run> runs = new ArrayList<>();
    int groupStart = -1;
    int groupEnd = -1;
    boolean anchored = !tokens.isEmpty() && tokens.get(0).equals("^");
    for (int i = anchored ? 1 : 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (token.equals("(") && groupStart < 0) {
        groupStart = runs.size();
      } else if (token.equals(")")) {
        groupEnd = runs.size();
      } else if (RegexTokens.isLiteral(token) || CLASS.matcher(token).matches()) {
        runs.add(run(token, RegexTokens.isQuantifier(tokens, i + 1) ? tokens.get(++i) : "{1}"));
      } else {
        return null;
      }
    }
    return runs.isEmpty() || mayBacktrack(runs)
        ? null
        : new OnePassPattern(
            runs, Math.max(groupStart, 0), groupStart < 0 ? runs.size() : groupEnd, anchored);
  }

  /** As {@link #matchAt}, for the first match in a line. */
  int find(byte[] data, int from, int to) {
    int end = matchAt(data, from, to);
    for (int start = from + 1; end == PatternStep.NO_MATCH && !anchored && start <= to; start++) {
      end = matchAt(data, start, to);
    }
    return end;
  }

  /** The end of the match that starts at an index, or a constant of {@link PatternStep}. */
  int matchAt(byte[] data, int start, int to) {
    int at = start;
    stepStarts[0] = at;
    for (int i = 0; at >= 0 && i < steps.length; i++) {
      at = steps[i].take(data, at, to);
      stepStarts[i + 1] = at;
    }
    return at;
  }

  /** Where the last match's key starts. The key is group 1, or all of the match. */
  int keyStart() {
    return stepStarts[keyStartStep];
  }

  int keyEnd() {
    return stepStarts[keyEndStep];
  }

  /** Joins into words the classes that stand once and have no gap. */
  private static List<PatternStep> steps(List<Run> runs) {
    List<PatternStep> steps = new ArrayList<>();
    for (Run run : runs) {
      int low = Booleans.indexOf(run.members(), true);
      int high = Booleans.lastIndexOf(run.members(), true);
      if (run.least() != 1
          || run.most() != 1
          || Booleans.countTrue(run.members()) != high - low + 1) {
        steps.add(run);
      } else if (Iterables.getLast(steps, null) instanceof Word word && word.size() < Long.BYTES) {
        steps.set(steps.size() - 1, word.then(low, high));
      } else {
        steps.add(Word.EMPTY.then(low, high));
      }
    }
    return steps;
  }

  private static Run run(String token, String quantifier) {
    String count =
        switch (quantifier) {
          case "?" -> "0,1";
          case "*" -> "0,";
          case "+" -> "1,";
          default -> quantifier.substring(1, quantifier.length() - 1);
        };
    String[] bounds = count.split(",", -1);
    String most = bounds[bounds.length - 1];
    return Run.of(
        members(token),
        Integer.parseInt(bounds[0]),
        most.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(most));
  }

  private static boolean[] members(String token) {
    boolean[] members = new boolean[2 * ASCII];
    if (RegexTokens.isLiteral(token)) {
      members[token.charAt(token.length() - 1)] = true;
      return members;
    }
    Matcher one = Pattern.compile(token, Pattern.UNIX_LINES).matcher("");
    for (char c = 0; c < ASCII; c++) {
      members[c] = one.reset(String.valueOf(c)).matches();
    }
    return members;
  }

  private static boolean mayBacktrack(List<Run> runs) {
    for (int i = 0; i + 1 < runs.size(); i++) {
      Run run = runs.get(i);
      Run next = runs.get(i + 1);
      // Beyond ASCII the two may share members too, but there a match gives up anyway.
      if (run.least() < run.most()
          && (next.least() == 0
              || IntStream.range(0, ASCII).anyMatch(c -> run.members()[c] && next.members()[c]))) {
        return true;
      }
    }
    return false;
  }
}
