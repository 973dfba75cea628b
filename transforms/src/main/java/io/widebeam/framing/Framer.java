package io.widebeam.framing;

import io.widebeam.batch.Batch;
import io.widebeam.batch.Origin;
import io.widebeam.bytes.Words;
import io.widebeam.format.BatchReader;
import io.widebeam.format.DamagedInputException;
import io.widebeam.format.Segment;
import io.widebeam.schema.FileSchema;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the records of a segment. Its batches have bytes and origins, but no columns yet. */
public abstract class Framer implements BatchReader {
  protected static final byte CTRL_Z = 0x1a;

  protected final Window window;

  /** The offset at or past which no record of the segment starts. */
  protected final long end;

  /** How many lines have been passed. */
  protected long line;

  private final long firstOrigin;
  private final Batch batch;

  protected Framer(Window window, Segment segment, int capacity) {
    this.window = window;
    this.end = segment.end();
    this.firstOrigin = Origin.of(segment.input(), 1);
    this.batch = new Batch(capacity);
  }

  /** Looks over what waits in the window, each time that more has been read. */
  protected void scan() {}

  /**
   * Adds the whole records that wait in the window, as far as the batch has room, and consumes
   * them.
   */
  protected abstract void frame(Batch into) throws IOException;

  /** Why a record may have grown past the limit, as advice to the user. */
  protected abstract String overlongAdvice();

  /** The origin of a record that starts at the current line. */
  protected final long origin() {
    return firstOrigin + line;
  }

  /**
   * Starts a batch with the lines that need no care, in one loop: each has text and a line end of
   * one byte, and is neither too long nor the window's last.
   */
  protected final void framePlainLines(LineEndPlaces places, Batch empty) {
    int stop = Math.min(window.indexOf(end), window.limit - 2);
    if (window.position < stop && window.limit <= FileSchema.MAX_RECORD) {
      window.position = places.takePlainLines(window.position, stop, origin(), empty);
      line += empty.size();
    }
  }

  /** Where a line ends without the Ctrl-Z that ends the file, alone or right after the text. */
  protected final int withoutEndMark(int start, int lineEnd, int lineEndSize) {
    boolean last = lineEnd + lineEndSize == window.limit && lineEnd > start;
    return last && (lineEndSize == 0 || lineEnd == start + 1) && window.data[lineEnd - 1] == CTRL_Z
        ? lineEnd - 1
        : lineEnd;
  }

  /** Fails if the record at the current line has grown past the limit. */
  protected final void checkLength(int length) throws DamagedInputException {
    if (length > FileSchema.MAX_RECORD) {
      throw new DamagedInputException(
          origin(), "the record is longer than 16 MiB, which is the limit. " + overlongAdvice());
    }
  }

  @Override
  public final @Nullable Batch next() throws IOException {
    batch.reset(0);
    while (true) {
      batch.raw.view(window.data);
      frame(batch);
      if (batch.size() > 0) {
        return batch;
      }
      if (window.offset() >= end || window.isDrained()) {
        return null;
      }
      checkLength(window.limit - window.position - Words.SLACK);
      window.fill();
      scan();
    }
  }

  @Override
  public final long offset() {
    return window.offset();
  }

  /** The offset in the file of a record of the last batch. */
  public final long offsetOf(int row) {
    return window.offset() - window.position + batch.raw.starts[row];
  }

  @Override
  public final long lines() {
    return line;
  }

  @Override
  public final long bytesRead() {
    return window.storedBytesRead();
  }

  @Override
  public final void close() throws IOException {
    window.close();
  }
}
