package io.widebeam.load;

import io.widebeam.batch.Batch;
import io.widebeam.batch.Partition;
import io.widebeam.records.Batches;
import io.widebeam.records.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes a task's records as one {@link Part}, or one for each partition; none if it has none. */
record PartWriter(Layout layout) implements Scan<Parts> {

  @Override
  public boolean needsValues() {
    return layout.format().needsValues();
  }

  @Override
  public Parts run(Batches batches) throws IOException {
    List<Part> parts = new ArrayList<>();
    Batch batch = batches.next();
    while (batch != null) {
      try (PartFile file = new PartFile(layout, batches.scratch())) {
        Partition partition = batch.partition();
        for (;
            batch != null && Objects.equals(batch.partition(), partition);
            batch = batches.next()) {
          file.write(batch);
        }
        parts.add(file.finish(partition));
      }
    }
    return new Parts(parts);
  }
}
