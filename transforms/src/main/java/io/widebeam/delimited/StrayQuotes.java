package io.widebeam.delimited;

import io.widebeam.bytes.Words;
import io.widebeam.schema.FileSchema;

/**
 * Tells a quote that was never meant to open a field from one whose field holds line ends. A stray
 * one makes a bad record of all up to the next quote, though the lines in there are good ones.
 *
 * @param width how many fields a record has
 */
record StrayQuotes(char separator, int width) {
  /** What {@link #countFields} gives where text follows a closing quote. */
  private static final int MALFORMED = -1;

  /** The same, where that quote stands as one that opens a field does. */
  private static final int REOPENED = -2;

  private static final int UNCLOSED = -3;

  /** A field of a single line ends in a quote, and does not start with one. */
  private static final int NOT_OPENED = -4;

  /**
   * Whether a record of several lines is only its first. The answer depends on no more than its
   * first 16 MiB, so it is the same wherever the buffer ends.
   *
   * @param isWhole whether the record ends at {@code to}, and not only the buffer
   */
  boolean opensIn(byte[] data, int from, int firstLineEnd, int to, boolean isWhole) {
    if (to - from > FileSchema.MAX_RECORD) {
      return width > 1 && areMostlyRecords(data, firstLineEnd, from + FileSchema.MAX_RECORD);
    }
    int fields = isWhole ? countFields(data, from, to, false) : width;
    // Quotes that close well are taken at their word, unless the last ends up in a good record.
    return fields == REOPENED
        || (fields != width
            && (fields < 0 || countFields(data, lastLineOf(data, to), to, false) == width)
            && areMostlyRecords(data, firstLineEnd, to));
  }

  private static int lastLineOf(byte[] data, int to) {
    int start = to;
    while (data[start - 1] != '\n' && data[start - 1] != '\r') {
      start--;
    }
    return start;
  }

  /**
   * Whether the lines in a range are mostly good records. One with a field that ends in a quote is
   * more likely the end of a text of several lines, so it counts against that twice.
   */
  private boolean areMostlyRecords(byte[] data, int from, int to) {
    int good = 0;
    int bad = 0;
    for (int at = from; at < to; ) {
      int end = Words.indexOfEither(data, at, to, '\n', '\r');
      if (end > at) {
        int fields = countFields(data, at, end, true);
        good += fields == width ? 1 : 0;
        bad += fields == width ? 0 : fields == NOT_OPENED ? 2 : 1;
      }
      at = end + 1;
    }
    return good > 0 && good >= bad;
  }

  private int countFields(byte[] data, int from, int to, boolean isOneLine) {
    int fields = 1;
    for (int at = from; ; at++, fields++) {
      if (at < to && data[at] == '"') {
        at = closingQuote(data, at, to) + 1;
        if (at > to) {
          return UNCLOSED;
        } else if (at < to && data[at] != separator) {
          return data[at - 2] == separator ? REOPENED : MALFORMED;
        }
      } else {
        at = Words.indexOf(data, at, to, separator);
        if (isOneLine && at > from && data[at - 1] == '"') {
          return NOT_OPENED;
        }
      }
      if (at == to) {
        return fields;
      }
    }
  }

  /** The quote that closes a field, or {@code to}. */
  static int closingQuote(byte[] data, int opening, int to) {
    int quote = Words.indexOf(data, opening + 1, to, '"');
    while (quote + 1 < to && data[quote + 1] == '"') {
      quote = Words.indexOf(data, quote + 2, to, '"');
    }
    return quote;
  }
}
