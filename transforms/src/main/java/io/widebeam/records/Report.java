package io.widebeam.records;

import com.google.common.collect.Ordering;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a task sends back.
 *
 * @param task the task as it was dealt
 * @param result null if the task gave up: one before it had failed, or it was in doubt of its start
 * @param failed whether its data fails the run
 */
record Report<T extends Serializable>(
    Task task, List<Tally> tallies, @Nullable T result, boolean failed) implements Serializable {
  static <T extends Serializable> Report<T> ofGivingUp(Task task) {
    return new Report<>(task, List.of(), null, false);
  }

  boolean isSound() {
    return result != null && !failed;
  }

  /** The offset up to which the task has read its last file; -1 if there is no such thing. */
  long end() {
    return tallies.isEmpty() ? -1 : tallies.get(tallies.size() - 1).end();
  }

  static <T extends Serializable> List<Report<T>> inOrder(Iterable<Report<T>> reports) {
    return Ordering.from(Comparator.comparingInt((Report<T> report) -> report.task().number()))
        .sortedCopy(reports);
  }
}
