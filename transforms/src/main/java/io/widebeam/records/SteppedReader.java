package io.widebeam.records;

import io.widebeam.batch.Batch;
import io.widebeam.batch.ColumnVector;
import io.widebeam.format.ForwardingReader;
import io.widebeam.format.Step;
import io.widebeam.schema.Columns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a portion and applies the steps. Marked records are reported, and then taken out. */
final class SteppedReader extends ForwardingReader {
  private final Reading reading;
  private final MarkListener listener;
  private final List<Step.Worker> workers = new ArrayList<>();

  /** The columns after each step that has a worker. */
  private final List<Columns> results = new ArrayList<>();

  private long records;

  /** Sees each batch that has marks, before they are taken out. */
  @FunctionalInterface
  interface MarkListener {
    void marked(Batch batch, Columns columns) throws IOException;
  }

  SteppedReader(Reading reading, Portion portion, boolean withValues, MarkListener listener)
      throws IOException {
    super(portion.open(reading, withValues || !reading.steps().isEmpty()));
    this.reading = reading;
    this.listener = listener;
  }

  /** Never gives an empty batch. */
  @Override
  public @Nullable Batch next() throws IOException {
    for (Batch batch; (batch = inner.next()) != null; ) {
      records += batch.size();
      Columns columns = reading.first();
      sweep(batch, columns, null);
      for (int i = 0; i < reading.steps().size() && batch.size() > 0; i++) {
        Step step = reading.steps().get(i);
        if (workers.size() == i) {
          workers.add(step.start(batch.capacity(), reading.inputs()::nameOf));
          results.add(step.columns());
        }
        sweep(batch, columns, workers.get(i).apply(batch));
        columns = results.get(i);
      }
      if (batch.size() > 0) {
        return batch;
      }
    }
    return null;
  }

  /** How many records were read, before any was taken out. */
  long records() {
    return records;
  }

  /** Reports marks while the batch still has the columns that the step was given. */
  private void sweep(Batch batch, Columns columns, ColumnVector @Nullable [] next)
      throws IOException {
    if (batch.hasMarks()) {
      listener.marked(batch, columns);
    }
    if (next != null) {
      batch.setVectors(next);
    }
    if (batch.hasMarks()) {
      batch.removeMarked();
    }
  }
}
