package io.widebeam.logs;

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
  static final int NO_MATCH = -1;

  /** The match has met a byte that is not ASCII, and cannot tell. */
  static final int UNKNOWN = -2;

  private static final int ASCII = 128;
  private static final Pattern CLASS = Pattern.compile("\\[.*|\\.|\\\\[dDsSwWt]", Pattern.DOTALL);

  /** The key of the last match: group 1, or all of it. */
  int keyStart;

  int keyEnd;

  private final Atom[] atoms;

  /** By atom: how many from it on stand exactly once, up to the next edge of the group. */
  private final int[] singlesFrom;

  private final int groupStart;
  private final int groupEnd;
  private final boolean anchored;

  private record Atom(boolean[] members, int least, int most) {}

  private OnePassPattern(List<Atom> atoms, int groupStart, int groupEnd, boolean anchored) {
    this.atoms = atoms.toArray(Atom[]::new);
    this.groupStart = groupStart;
    this.groupEnd = groupEnd;
    this.anchored = anchored;
    this.singlesFrom = new int[atoms.size() + 1];
    for (int i = atoms.size() - 1; i >= 0; i--) {
      if (atoms.get(i).least == 1 && atoms.get(i).most == 1) {
        singlesFrom[i] = i + 1 == groupStart || i + 1 == groupEnd ? 1 : 1 + singlesFrom[i + 1];
      }
    }
  }

  /** Null if the expression is not of this kind, or has more than one group. */
  static @Nullable OnePassPattern of(List<String> tokens) {
    List<Atom> atoms = new ArrayList<>();
    int groupStart = -1;
    int groupEnd = -1;
    boolean anchored = !tokens.isEmpty() && tokens.get(0).equals("^");
    for (int i = anchored ? 1 : 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (token.equals("(") && groupStart < 0) {
        groupStart = atoms.size();
      } else if (token.equals(")")) {
        groupEnd = atoms.size();
      } else if (RegexTokens.isLiteral(token) || CLASS.matcher(token).matches()) {
        atoms.add(atom(token, RegexTokens.isQuantifier(tokens, i + 1) ? tokens.get(++i) : "{1}"));
      } else {
        return null;
      }
    }
    return atoms.isEmpty() || mayBacktrack(atoms)
        ? null
        : new OnePassPattern(
            atoms, Math.max(groupStart, 0), groupStart < 0 ? atoms.size() : groupEnd, anchored);
  }

  /**
   * Finds the first match that starts at or after {@code from}, and returns its end.
   *
   * @param known how many leading literals are known to stand at {@code from}
   */
  int find(byte[] data, int from, int to, int known) {
    int end = matchAt(data, from, to, known);
    for (int start = from + 1; end == NO_MATCH && !anchored && start <= to; start++) {
      end = matchAt(data, start, to, 0);
    }
    return end;
  }

  private int matchAt(byte[] data, int start, int to, int known) {
    int at = start + known;
    keyStart = start;
    for (int i = known; i < atoms.length; i++) {
      keyStart = i == groupStart ? at : keyStart;
      keyEnd = i == groupEnd ? at : keyEnd;
      int singles = Math.min(singlesFrom[i], to - at);
      if (singles > 0) {
        int matched = matchSingles(data, at, i, singles);
        at += matched;
        if (matched < singles) {
          return data[at] < 0 ? UNKNOWN : NO_MATCH;
        }
        i += singles - 1;
        continue;
      }
      Atom atom = atoms[i];
      int first = at;
      int limit = at + Math.min(atom.most, to - at);
      while (at < limit && atom.members[data[at] & 0xff]) {
        at++;
      }
      if (at < limit && data[at] < 0) {
        return UNKNOWN;
      }
      if (at - first < atom.least) {
        return NO_MATCH;
      }
    }
    keyStart = groupStart == atoms.length ? at : keyStart;
    keyEnd = groupEnd == atoms.length ? at : keyEnd;
    return at;
  }

  private int matchSingles(byte[] data, int at, int firstAtom, int most) {
    int count = 0;
    while (count < most && atoms[firstAtom + count].members[data[at + count] & 0xff]) {
      count++;
    }
    return count;
  }

  private static Atom atom(String token, String quantifier) {
    Matcher one = Pattern.compile(token, Pattern.UNIX_LINES).matcher("");
    boolean[] members = new boolean[2 * ASCII];
    for (char c = 0; c < ASCII; c++) {
      members[c] = one.reset(String.valueOf(c)).matches();
    }
    String count =
        switch (quantifier) {
          case "?" -> "0,1";
          case "*" -> "0,";
          case "+" -> "1,";
          default -> quantifier.substring(1, quantifier.length() - 1);
        };
    String[] bounds = count.split(",", -1);
    String most = bounds[bounds.length - 1];
    return new Atom(
        members,
        Integer.parseInt(bounds[0]),
        most.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(most));
  }

  private static boolean mayBacktrack(List<Atom> atoms) {
    for (int i = 0; i + 1 < atoms.size(); i++) {
      Atom atom = atoms.get(i);
      Atom next = atoms.get(i + 1);
      // Beyond ASCII the two may share members too, but there a match gives up anyway.
      if (atom.least < atom.most
          && (next.least == 0
              || IntStream.range(0, ASCII).anyMatch(c -> atom.members[c] && next.members[c]))) {
        return true;
      }
    }
    return false;
  }
}
