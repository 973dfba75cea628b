package io.widebeam.logs;

import static java.util.Objects.requireNonNull;

import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.ByteBuilder;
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
  private final ByteBuilder key = new ByteBuilder();

  /** Takes a line's key, which is a range of an array with slack. */
  @FunctionalInterface
  public interface Listener {
    void found(int row, byte[] data, int from, int to);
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
        match(lines, row, lines.starts[row], 0, listener);
      }
      return;
    }
    byte[] data = lines.data();
    int length = literal.text().length;
    marks.scanForEndsOf(data, lines.starts[0], lines.ends[rows - 1], literal.text());
    candidates.list(marks, lines.ends[rows - 1]);
    for (int i = 0, row = 0; i < candidates.count(); i++) {
      int at = candidates.get(i);
      while (row < rows && lines.ends[row] < at + length) {
        row++;
      }
      if (row < rows && at >= lines.starts[row] && literal.isAt(data, at)) {
        match(
            lines,
            row,
            literal.leads() ? at : lines.starts[row],
            literal.leads() ? length : 0,
            listener);
        row++;
      }
    }
  }

  /**
   * Looks for a line's first match from an index on, where so many of its first bytes are known.
   */
  private void match(BytesVector lines, int row, int from, int known, Listener listener) {
    int end =
        onePass == null
            ? OnePassPattern.UNKNOWN
            : onePass.find(lines.data(), from, lines.ends[row], known);
    if (end == OnePassPattern.UNKNOWN) {
      findInText(lines.getString(row), row, listener);
    } else if (end != OnePassPattern.NO_MATCH) {
      listener.found(row, lines.data(), requireNonNull(onePass).keyStart, onePass.keyEnd);
    }
  }

  private void findInText(String line, int row, Listener listener) {
    Matcher match = pattern.matcher(line);
    int group = Math.min(match.groupCount(), 1);
    if (match.find() && match.group(group) != null) {
      key.clear();
      key.append(match.group(group));
      listener.found(row, key.array(), 0, key.size());
    }
  }
}
