package io.widebeam.load;

import io.widebeam.batch.Batch;
import io.widebeam.records.Batches;
import io.widebeam.records.Scan;
import io.widebeam.storage.Relay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes a task's records as one leg of a {@link Relay}. That is a {@link Part} if it has any. */
record RelayWriter(Layout layout) implements Scan<Parts> {
  @Override
  public boolean needsValues() {
    return layout.format().needsValues();
  }

  @Override
  public Parts run(Batches batches) throws IOException {
    List<Part> parts = new ArrayList<>();
    try (Relay.Leg leg =
        new Relay(batches.scratch()).start(batches.taskNumber(), layout.header())) {
      Batch batch = batches.next();
      if (batch != null) {
        BodyWriter body = new BodyWriter(layout, leg);
        for (; batch != null; batch = batches.next()) {
          body.write(batch);
        }
        parts.add(body.finish(null, size -> leg.body()));
      }
      leg.finish();
    }
    return new Parts(parts);
  }
}
