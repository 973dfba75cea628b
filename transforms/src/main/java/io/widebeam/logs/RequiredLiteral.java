package io.widebeam.logs;

import io.widebeam.bytes.ByteBuilder;
import java.util.Arrays;
import java.util.List;

/**
 * ASCII text that every match of a regular expression contains.
 *
 * @param text empty if none is known
 * @param leads whether every match starts with it
 */
record RequiredLiteral(byte[] text, boolean leads) {
  private static final RequiredLiteral NONE = new RequiredLiteral(new byte[0], false);

  /** The longest literal outside all groups. */
  static RequiredLiteral of(List<String> tokens) {
    RequiredLiteral best = NONE;
    ByteBuilder run = new ByteBuilder();
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (depth == 0 && token.equals("|")) {
        return NONE;
      }
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      if (depth > 0 || !RegexTokens.isLiteral(token) || RegexTokens.isQuantifier(tokens, i + 1)) {
        run.clear();
        continue;
      }
      run.append(token.charAt(token.length() - 1));
      best =
          run.size() > best.text.length
              ? new RequiredLiteral(run.toArray(), run.size() == i + 1)
              : best;
    }
    return best;
  }

  /** Whether the text stands at an index of an array. */
  boolean isAt(byte[] data, int index) {
    return Arrays.equals(data, index, index + text.length, text, 0, text.length);
  }
}
