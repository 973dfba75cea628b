package io.widebeam.load;

import java.io.Serializable;
import java.util.List;

/** What one task has written, and how many partitions or batches that is. */
record Parts(List<Part> list, long partitions) implements Serializable {
  /** The parts of all tasks, in order. */
  static List<Part> flatten(List<Parts> written) {
    return written.stream().flatMap(task -> task.list.stream()).toList();
  }
}
