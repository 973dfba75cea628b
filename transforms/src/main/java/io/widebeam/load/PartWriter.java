package io.widebeam.load;

import io.widebeam.batch.Batch;
import io.widebeam.batch.Partition;
import io.widebeam.records.Batches;
import io.widebeam.records.Scan;
import io.widebeam.storage.Relay;
import io.widebeam.storage.Syncs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Writes a task's records as one {@link Part}, or one for each partition; none if it has none.
 *
 * @param relayed whether to write one leg of a {@link Relay}, and not whole files
 */
record PartWriter(Layout layout, boolean relayed) implements Scan<Parts> {
  @Override
  public boolean needsValues() {
    return layout.format().needsValues();
  }

  @Override
  public Parts run(Batches batches) throws IOException {
    List<Part> parts = relayed ? writeLeg(batches) : writeFiles(batches);
    return new Parts(parts, batches.partitions());
  }

  private List<Part> writeLeg(Batches batches) throws IOException {
    try (Relay.Leg leg =
        new Relay(batches.scratch()).start(batches.taskNumber(), layout.header())) {
      List<Part> parts = List.of();
      Batch batch = batches.next();
      if (batch != null) {
        BodyWriter body = new BodyWriter(layout, leg);
        for (; batch != null; batch = batches.next()) {
          body.write(batch);
        }
        body.finish();
        parts = List.of(body.asPart(null, leg.body()));
      }
      leg.finish();
      return parts;
    }
  }

  private List<Part> writeFiles(Batches batches) throws IOException {
    List<Part> parts = new ArrayList<>();
    try (Syncs syncs = new Syncs(batches.scratch().volume())) {
      Batch batch = batches.next();
      while (batch != null) {
        try (PartFile file = new PartFile(layout, batches.scratch(), syncs)) {
          Partition partition = batch.partition();
          for (;
              batch != null && Objects.equals(batch.partition(), partition);
              batch = batches.next()) {
            file.write(batch);
          }
          parts.add(file.finish(partition));
        }
      }
    }
    return parts;
  }
}
