package io.widebeam.records;

import io.widebeam.format.Segment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The element that travels through Beam: what one task reads.
 *
 * @param number its place in the order of the records
 * @param earlier the account of the passes before, which only the first task carries
 */
record Task(int number, List<Portion> portions, @Nullable Ledger earlier) implements Serializable {
  /** The segment that it starts with, if that is rough. No other portion of a task can be. */
  Optional<Segment> roughStart() {
    return !portions.isEmpty() && portions.get(0) instanceof SegmentPortion first
        ? Optional.of(first.segment()).filter(Segment::isRough)
        : Optional.empty();
  }

  /** A task with a rough start, given the offset of its first record. */
  Task startingAt(long offset) {
    List<Portion> started = new ArrayList<>(portions);
    started.set(
        0,
        new SegmentPortion(
            roughStart().orElseThrow().startingAt(offset), portions.get(0).weight()));
    return new Task(number, started, earlier);
  }

  /** Numbers the tasks of a pass. There is always one, so that even no records get committed. */
  static List<Task> of(List<List<Portion>> shares, Ledger earlier) {
    List<Task> tasks = new ArrayList<>();
    for (List<Portion> share : shares.isEmpty() ? List.of(List.<Portion>of()) : shares) {
      tasks.add(new Task(tasks.size(), List.copyOf(share), tasks.isEmpty() ? earlier : null));
    }
    Progress.beginPass(shares.stream().flatMap(List::stream).mapToLong(Portion::weight).sum());
    return tasks;
  }
}
