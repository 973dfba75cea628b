package io.widebeam.framing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.batch.Batch;
import io.widebeam.format.Segment;
import io.widebeam.schema.FileSchema;
import java.io.IOException;

/** Finds lines. The last needs no line end, and a final Ctrl-Z is not part of it. */
public final class LineFramer extends Framer {
  private final LineEnds lineEnds;
  private final LineEndPlaces places;
  private final boolean keepsEmptyLines;

  private boolean cutsLongLines;

  /** Whether the window starts in a line that was cut, or belongs to the segment before. */
  private boolean insideLine;

  private LineFramer(
      TextFile file, Segment segment, long from, int capacity, boolean keepsEmptyLines)
      throws IOException {
    super(new Window(file, from, segment.end()), segment, capacity);
    this.lineEnds = new LineEnds(file.encoding());
    this.places = new LineEndPlaces(lineEnds);
    this.keepsEmptyLines = keepsEmptyLines;
    this.insideLine = from < segment.start();
  }

  /** Reads the lines that start in a segment, which may itself start anywhere. */
  public static LineFramer open(
      TextFile file, Segment segment, int capacity, boolean keepsEmptyLines) throws IOException {
    // The byte before the segment tells whether a line starts right at it.
    long from = segment.start() > file.start() ? segment.start() - 1 : segment.start();
    return new LineFramer(file, segment, from, capacity, keepsEmptyLines);
  }

  /** Gives the start of a line that is over the limit, where that would be damage. */
  @CanIgnoreReturnValue
  public LineFramer cuttingLongLines() {
    cutsLongLines = true;
    return this;
  }

  @Override
  protected void scan() {
    places.scan(window.data, window.position, window.limit);
  }

  @Override
  protected void frame(Batch batch) throws IOException {
    byte[] data = window.data;
    int limit = window.limit;
    int stop = window.indexOf(end);
    if (!insideLine) {
      framePlainLines(places, batch);
    }
    int at = window.position;
    while (at < stop && !batch.isFull()) {
      int lineEnd = places.next(at);
      if (lineEnd - at > FileSchema.MAX_RECORD && cutsLongLines && !insideLine) {
        batch.add(at, at + FileSchema.MAX_RECORD, 0, origin());
        line++;
        insideLine = true;
      }
      if (lineEnd >= limit - 2 && !window.ended) {
        at = insideLine ? lineEnd : at;
        break;
      }
      int size = lineEnds.size(data, lineEnd, limit);
      if (insideLine) {
        insideLine = false;
      } else {
        checkLength(lineEnd - at);
        int last = withoutEndMark(at, lineEnd, size);
        if (last > at || (keepsEmptyLines && size > 0)) {
          batch.add(at, last, size, origin());
        }
        line++;
      }
      at = lineEnd + size;
    }
    window.position = at;
  }

  @Override
  protected String overlongAdvice() {
    return "If the records have no line ends, use --framing fixed";
  }
}
