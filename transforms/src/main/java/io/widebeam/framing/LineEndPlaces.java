package io.widebeam.framing;

import io.widebeam.batch.Batch;
import io.widebeam.scan.Marks;
import io.widebeam.scan.Places;
import java.util.Arrays;

/** Where the bytes that end lines are in a window. Each half of a CRLF has its own place. */
public final class LineEndPlaces {
  private final LineEnds lineEnds;
  private final Marks marks = new Marks();
  private final Marks moreMarks = new Marks();
  private final Places places = new Places();

  /** The number of a place near the one that will be asked for next. */
  private int cursor;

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
    cursor = 0;
  }

  public Marks marks() {
    return marks;
  }

  /**
   * The first line end at or after an index, or the end of the range. It is quick if none is passed
   * over.
   */
  public int next(int index) {
    cursor = places.countBelow(index, Math.min(cursor + 1, places.count()));
    return places.get(cursor);
  }

  /**
   * Fills an empty batch with the lines from an index on that have text, and an end of one byte
   * that lies before another index. Stops at the first that may be different, as one that a CRLF
   * ends or an empty line follows.
   *
   * @return where the next line starts
   */
  int takePlainLines(int from, int to, long firstOrigin, Batch batch) {
    int lineEnd = next(from);
    int most = Math.min(places.count() - cursor, batch.capacity());
    int[] starts = batch.raw.starts;
    int[] ends = batch.raw.ends;
    int start = from;
    int rows = 0;
    for (; rows < most; rows++) {
      int nextEnd = places.get(cursor + rows + 1);
      if (lineEnd >= to || lineEnd == start || nextEnd == lineEnd + 1) {
        break;
      }
      starts[rows] = start;
      ends[rows] = lineEnd;
      batch.origins[rows] = firstOrigin + rows;
      start = lineEnd + 1;
      lineEnd = nextEnd;
    }
    Arrays.fill(batch.lineEnds, 0, rows, (byte) 1);
    batch.reset(rows);
    cursor += rows;
    return start;
  }
}
