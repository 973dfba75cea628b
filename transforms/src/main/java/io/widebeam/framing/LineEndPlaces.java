package io.widebeam.framing;

import io.widebeam.scan.Marks;
import io.widebeam.scan.Places;

/** Where the bytes that end lines are in a window. Each half of a CRLF has its own place. */
public final class LineEndPlaces {
  private final LineEnds lineEnds;
  private final Marks marks = new Marks();
  private final Marks moreMarks = new Marks();
  private final Places places = new Places();

  public LineEndPlaces(LineEnds lineEnds) {
    this.lineEnds = lineEnds;
  }

  public void scan(byte[] data, int from, int to) {
    if (lineEnds.isEbcdic()) {
      marks.scanForEither(data, from, to, LineEnds.EBCDIC_NL, LineEnds.EBCDIC_LF);
      moreMarks.scanFor(data, from, to, '\r');
      for (int block = marks.firstBlock(); block < marks.endBlock(); block++) {
        marks.setBlock(block, marks.block(block) | moreMarks.block(block));
      }
    } else {
      marks.scanForEither(data, from, to, '\n', '\r');
    }
    places.list(marks, to);
  }

  public Marks marks() {
    return marks;
  }

  /** The first line end at or after an index, or the end of the range. */
  public int next(int index) {
    return places.next(index);
  }
}
