package io.widebeam.records;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.batch.Batch;
import io.widebeam.batch.Partition;
import io.widebeam.storage.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.metrics.Counter;
import org.apache.beam.sdk.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/**
 * The scan loop: the good records of one task, a batch at a time, with an account of the rest.
 *
 * <p>If the data fails the run, the batches just end early. The failure is raised when the tasks'
 * reports are added up, before anything is published.
 */
public final class Batches {
  private static final Counter RECORDS = Metrics.counter("widebeam", "records");

  private final Reading reading;
  private final Task task;
  private final Scratch scratch;
  private final boolean withValues;
  private final Iterator<Portion> portions;
  private final List<Tally> tallies = new ArrayList<>();
  private @Nullable PortionScan current;
  private @Nullable Partition partition;
  private long partitions;
  private long rejected;
  private boolean failed;

  Batches(Reading reading, Task task, Scratch scratch, boolean withValues) {
    this.reading = reading;
    this.task = task;
    this.scratch = scratch;
    this.withValues = withValues;
    this.portions = task.portions().iterator();
  }

  /** The next records, at least one; null at the end. Valid until the next call. */
  public @Nullable Batch next() throws IOException {
    while (current != null || (!failed && portions.hasNext())) {
      if (current == null) {
        Rejects rejects = reading.inputs().rejects();
        current =
            new PortionScan(
                reading,
                portions.next(),
                scratch,
                withValues,
                rejects == null ? 0 : rejects.limit() - rejected);
      }
      Batch batch = current.next();
      if (batch != null) {
        RECORDS.inc(batch.size());
        partitions += partitions == 0 || !Objects.equals(batch.partition(), partition) ? 1 : 0;
        partition = batch.partition();
        return batch;
      }
      Tally tally = current.tally();
      tallies.add(tally);
      rejected += tally.counts().rejected();
      failed = current.hasFailed();
      current = null;
    }
    return null;
  }

  /** Where the task is, after the batch that was given last. */
  public Position position() {
    return requireNonNull(current).position(tallies.size());
  }

  /** Accounts for the records of the last batch that the caller has marked, and takes them out. */
  public void takeOutMarked(Batch batch) throws IOException {
    requireNonNull(current).account(batch, reading.columns());
    batch.removeMarked();
  }

  /** Fails the run for a record of the last batch, whatever is done with bad records. */
  public void fail(long origin, String reason) {
    requireNonNull(current).fail(origin, reason);
  }

  /** Goes on with the next portion. */
  public void skipRestOfPortion() {
    requireNonNull(current).stop();
  }

  /** Reads to the end, and returns how many records that were. */
  @CanIgnoreReturnValue
  public long count() throws IOException {
    long records = 0;
    for (Batch batch; (batch = next()) != null; ) {
      records += batch.size();
    }
    return records;
  }

  /** Of how many partitions the batches so far were. Records that have none count as one. */
  public long partitions() {
    return partitions;
  }

  public Reading reading() {
    return reading;
  }

  /** The task's place in the order of the records, from 0. */
  public int taskNumber() {
    return task.number();
  }

  /** About how many bytes the task reads. */
  public long weight() {
    return task.portions().stream().mapToLong(Portion::weight).sum();
  }

  /** Where the task may write files. */
  public Scratch scratch() {
    return scratch;
  }

  /** Whether the batches have ended early, because the data fails the run. */
  public boolean hasFailed() {
    return failed;
  }

  List<Tally> tallies() {
    return tallies;
  }

  void close() throws IOException {
    if (current != null) {
      current.close();
    }
  }
}
