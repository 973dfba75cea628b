package io.widebeam.delimited;

import static io.widebeam.fault.Wording.quote;

import io.widebeam.encoding.TextEncoding;
import io.widebeam.fault.Wording;
import io.widebeam.format.Segment;
import io.widebeam.framing.LineEnds;
import io.widebeam.framing.TextFile;
import io.widebeam.framing.Window;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Notation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * How one delimited file is written.
 *
 * @param file the file, starting at its first record
 * @param names the names of its columns; none if the file is empty
 * @param header the bytes of its header with the line end; empty if it has none
 */
record Dialect(TextFile file, char separator, List<String> names, byte[] header)
    implements Serializable {
  /** Finds the records of a segment, in a window that is at its start. */
  DelimitedFramer frame(Window window, Segment segment, int capacity) {
    return new DelimitedFramer(window, segment, capacity, separator, names.size() > 1);
  }

  /** A notation as this file uses it: where semicolons separate, commas may be decimal marks. */
  Notation adapt(Notation notation) {
    return separator == ';' && notation.decimalMark() == DecimalMark.USUAL
        ? notation.withDecimalMark(DecimalMark.UNAMBIGUOUS)
        : notation;
  }

  /** Equal for files whose records can share a file. */
  static String layout(TextEncoding encoding, char separator, List<String> names) {
    return encoding + " " + separator + String.join("\n", names);
  }

  /** The line end that the file uses. */
  byte[] lineEnd() {
    int end = new LineEnds(TextEncoding.UTF8).withoutLast(header, 0, header.length);
    return end == header.length
        ? new byte[] {'\n'}
        : Arrays.copyOfRange(header, end, header.length);
  }

  /** Why a record with so many fields is bad. */
  String wrongWidth(int fields) {
    return "the record has "
        + Wording.count(fields, "field")
        + ", but the "
        + (header.length > 0 ? "header" : "first")
        + " has "
        + names.size()
        + " (separated by "
        + quote(String.valueOf(separator))
        + "; --delimiter and --skip-lines change that)";
  }
}
