package io.widebeam.logs;

import static java.util.Objects.requireNonNull;

import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.Utf8;
import io.widebeam.scan.Marks;
import io.widebeam.scan.Places;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the key of each line that a regular expression matches. */
public final class KeyFinder {
  private final Pattern pattern;
  private final RequiredLiteral literal;
  private final @Nullable OnePassPattern onePass;
  private final Marks marks = new Marks();
  private final Places candidates = new Places();

  /** Takes a line's key, which is a range of the array that holds the lines. */
  @FunctionalInterface
  public interface Listener {
    void found(int row, int from, int to);
  }

  public KeyFinder(Pattern pattern) {
    this.pattern = pattern;
    List<String> tokens = RegexTokens.of(pattern.pattern());
    this.literal = RequiredLiteral.of(tokens);
    this.onePass = OnePassPattern.of(tokens);
  }

  /** Reports group 1 of each line's first match, or the whole match if there is no group. */
  public void find(BytesVector lines, int rows, Listener listener) {
    if (literal.text().length == 0) {
      for (int row = 0; row < rows; row++) {
        search(lines, row, listener);
      }
      return;
    }
    marks.scanForEndsOf(lines.data(), lines.starts[0], lines.ends[rows - 1], literal.text());
    candidates.list(marks, lines.ends[rows - 1]);
    tryCandidates(lines, rows, listener);
  }

  private void tryCandidates(BytesVector lines, int rows, Listener listener) {
    byte[] data = lines.data();
    int length = literal.text().length;
    for (int i = 0, row = 0; i < candidates.count(); i++) {
      int at = candidates.get(i);
      while (row < rows && lines.ends[row] < at + length) {
        row++;
      }
      if (row == rows || at < lines.starts[row]) {
        continue;
      }
      if (onePass != null && literal.leads()) {
        // A match can start only at a candidate, so after a miss the line's next one has its turn.
        int end = onePass.matchAt(data, at, lines.ends[row]);
        if (end != PatternStep.NO_MATCH) {
          report(end, lines, row++, listener);
        }
      } else if (literal.isAt(data, at)) {
        search(lines, row++, listener);
      }
    }
  }

  private void search(BytesVector lines, int row, Listener listener) {
    report(
        onePass == null
            ? PatternStep.UNKNOWN
            : onePass.find(lines.data(), lines.starts[row], lines.ends[row]),
        lines,
        row,
        listener);
  }

  private void report(int matchEnd, BytesVector lines, int row, Listener listener) {
    if (matchEnd >= 0) {
      listener.found(row, requireNonNull(onePass).keyStart(), onePass.keyEnd());
    } else if (matchEnd == PatternStep.UNKNOWN) {
      findInText(lines, row, listener);
    }
  }

  private void findInText(BytesVector lines, int row, Listener listener) {
    String line = lines.getString(row);
    Matcher match = pattern.matcher(line);
    int group = Math.min(match.groupCount(), 1);
    if (match.find() && match.start(group) >= 0) {
      int from = match.start(group);
      int to = match.end(group);
      // A match may take half of a surrogate pair, which stands for the whole character.
      if (from < to && Character.isLowSurrogate(line.charAt(from))) {
        from--;
      }
      listener.found(row, indexOf(from, line, lines, row), indexOf(to, line, lines, row));
    }
  }

  /** Where in the bytes of a line an index of its text lies. */
  private static int indexOf(int index, String line, BytesVector lines, int row) {
    return line.length() == lines.length(row)
        ? lines.starts[row] + index
        : Utf8.advance(
            lines.data(), lines.starts[row], lines.ends[row], line.codePointCount(0, index));
  }
}
