package io.widebeam.records;

import static java.util.Objects.requireNonNull;

import io.widebeam.batch.Batch;
import io.widebeam.batch.Flaw;
import io.widebeam.batch.Origin;
import io.widebeam.format.DamagedInputException;
import io.widebeam.schema.Columns;
import io.widebeam.storage.Scratch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one portion, and keeps its {@link Tally}. */
final class PortionScan {
  private final Reading reading;
  private final Portion portion;
  private final boolean withValues;
  private final long allowedRejects;
  private final RejectsLog log;
  private @Nullable SteppedReader reader;
  private Tally.@Nullable Finding firstBad;
  private Tally.@Nullable Finding damage;
  private long rejected;
  private long filtered;
  private long shownBytes;
  private boolean stopped;

  PortionScan(
      Reading reading, Portion portion, Scratch scratch, boolean withValues, long allowedRejects) {
    this.reading = reading;
    this.portion = portion;
    this.withValues = withValues;
    this.allowedRejects = allowedRejects;
    this.log = new RejectsLog(scratch, reading.inputs());
  }

  /** The next batch; null, with everything closed, at the end or at a failure. */
  @Nullable Batch next() throws IOException {
    try {
      if (reader == null) {
        reader = new SteppedReader(reading, portion, withValues, this::accountOrGiveUp);
      }
      Batch batch = stopped || hasFailed() ? null : reader.next();
      if (batch != null && !hasFailed()) {
        showProgress(reader.bytesRead());
        return batch;
      }
      showProgress(portion.weight());
      close();
    } catch (TooManyRejects e) {
      close();
    } catch (DamagedInputException e) {
      long origin =
          portion instanceof SegmentPortion first
              ? Origin.of(first.segment().input(), Origin.line(e.origin()))
              : e.origin();
      fail(origin, String.valueOf(e.getMessage()));
      closeDamaged();
    }
    return null;
  }

  Position position(int number) {
    SteppedReader read = requireNonNull(reader);
    return portion instanceof SegmentPortion first
            && reading.inputs().sources().get(first.segment().input()).isResumable()
        ? new Position(number, first.segment().start(), read.offset(), read.lines())
        : new Position(number, 0, -1, 0);
  }

  void fail(long origin, String reason) {
    damage = new Tally.Finding(origin, new Flaw(null, reason));
  }

  void stop() {
    stopped = true;
  }

  boolean hasFailed() {
    return damage != null || rejected > allowedRejects;
  }

  Tally tally() {
    boolean firstReading = portion instanceof SegmentPortion;
    SteppedReader read = firstReading ? reader : null;
    Counts counts =
        new Counts(
            read == null ? 0 : read.records(),
            rejected,
            filtered,
            read == null ? 0 : read.skipped());
    return new Tally(
        portion,
        read == null ? 0 : read.lines(),
        read == null ? -1 : read.offset(),
        counts,
        stopped ? null : read == null ? List.of() : read.claims(),
        firstBad,
        damage,
        log.path());
  }

  void close() throws IOException {
    try (log) {
      if (reader != null) {
        reader.close();
      }
    }
  }

  private void closeDamaged() throws IOException {
    try {
      close();
    } catch (DamagedInputException again) {
      // The first damage is the one that is reported.
    }
  }

  void account(Batch batch, Columns columns) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      Flaw flaw = batch.flaw(row);
      if (flaw == null) {
        filtered += batch.isMarked(row) ? 1 : 0;
        continue;
      }
      if (firstBad == null || batch.origins[row] < firstBad.origin()) {
        firstBad = new Tally.Finding(batch.origins[row], flaw);
      }
      if (++rejected <= allowedRejects && reading.inputs().rejectsFile().isPresent()) {
        log.add(batch, row, columns, flaw);
      }
    }
  }

  private void accountOrGiveUp(Batch batch, Columns columns) throws IOException {
    account(batch, columns);
    if (batch.size() > 0 && rejected - allowedRejects >= batch.capacity()) {
      throw new TooManyRejects();
    }
  }

  private void showProgress(long bytesRead) {
    long shown = Math.min(bytesRead, portion.weight());
    Progress.advance(shown - shownBytes);
    shownBytes = shown;
  }

  /** Stops a reader that finds only bad records, and so would not return before its end. */
  private static final class TooManyRejects extends IOException {}
}
