package io.widebeam.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.fault.RunFailedException;
import io.widebeam.format.Segment;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the tasks of one pass, and judges their reports. */
record Pass(int number, Reading reading, Scratch scratch) implements Serializable {
  /**
   * Whether some tasks will guess where they start, so that the reports must be {@link #settle}d.
   */
  boolean guesses() {
    Inputs inputs = reading.inputs();
    return reading.earlier() == null
        && inputs.sources().stream()
            .anyMatch(source -> source.size() > inputs.segmentSize() && source.guessesStarts());
  }

  <T extends Serializable> Report<T> run(Task task, Scan<T> scan) throws IOException {
    scratch.verify();
    if (firstFailedTask() < task.number()) {
      return Report.ofGivingUp(task);
    }
    Optional<Segment> rough = task.roughStart();
    if (rough.isEmpty()) {
      return scan(task, task, scan);
    }
    long guess = reading.inputs().sources().get(rough.get().input()).guessStart(rough.get());
    try {
      return scan(task, task.startingAt(guess), scan);
    } catch (RuntimeException perhapsOnlyMisread) {
      // If the failure is true, it comes again when the task is run from its true start.
      scratch.verify();
      noteFailure(task);
      return Report.ofGivingUp(task);
    }
  }

  /**
   * Holds each guessed start against the end of the task before it, and runs again, here and in
   * order, the tasks that were wrong or gave up. The reports end with the first that has failed.
   */
  <T extends Serializable> List<Report<T>> settle(Iterable<Report<T>> reports, Scan<T> scan)
      throws IOException {
    List<Report<T>> settled = new ArrayList<>();
    long lastEnd = -1;
    for (Report<T> report : Report.inOrder(reports)) {
      Task task = report.task();
      Task proved = task.roughStart().isPresent() ? task.startingAt(lastEnd) : task;
      boolean holds =
          report.result() != null
              && (task.roughStart().isEmpty()
                  || report.tallies().get(0).portion().equals(proved.portions().get(0)));
      Report<T> sure = holds ? report : scan(task, proved, scan);
      settled.add(sure);
      if (sure.failed()) {
        break;
      }
      lastEnd = sure.end();
    }
    return settled;
  }

  <T extends Serializable> Audit<T> audit(Iterable<Report<T>> reports) throws IOException {
    try {
      return Audit.of(reports, reading);
    } catch (RunFailedException e) {
      scratch.remove();
      throw e;
    }
  }

  private <T extends Serializable> Report<T> scan(Task task, Task started, Scan<T> scan)
      throws IOException {
    Batches batches = new Batches(reading, started, scratch, scan.needsValues());
    try {
      T result = scan.run(batches);
      batches.count();
      if (batches.hasFailed()) {
        noteFailure(task);
      }
      return new Report<>(task, batches.tallies(), result, batches.hasFailed());
    } catch (IOException e) {
      scratch.verify();
      throw e;
    } catch (StackOverflowError e) {
      throw new RunFailedException(
          "The stack overflowed. A regular expression does that on long text if it repeats a group such as (a|b)*; repeat a class such as [ab]*.",
          e);
    } finally {
      batches.close();
    }
  }

  private void noteFailure(Task task) throws IOException {
    if (task.number() < firstFailedTask()) {
      scratch.volume().write(failureNote(), (task.number() + "\n").getBytes(UTF_8));
    }
  }

  /** Tasks after one that has failed need not run; those before it must, to count their lines. */
  private int firstFailedTask() throws IOException {
    Volume volume = scratch.volume();
    String note = volume.exists(failureNote()) ? new String(volume.read(failureNote()), UTF_8) : "";
    return note.matches("\\d+\n") ? Integer.parseInt(note.strip()) : Integer.MAX_VALUE;
  }

  private String failureNote() {
    return scratch.path("failed-" + number);
  }
}
