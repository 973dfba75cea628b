package io.widebeam.records;

import io.widebeam.fault.RunFailedException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The last step of a run: judges the last pass, concludes, publishes the rejects and removes the
 * scratch files. It runs in the pipeline, so a client that has gone away changes nothing.
 */
final class Commit<T extends Serializable, R extends Serializable>
    extends PTransform<Records, PCollection<R>> {
  private final Stage<Iterable<Report<T>>> reports;
  private final Pass pass;
  private final Run.Conclusion<T, R> conclusion;
  private final @Nullable RejectsFile rejects;
  private boolean cancelled;

  Commit(Stage<Iterable<Report<T>>> reports, Pass pass, Run.Conclusion<T, R> conclusion) {
    this.reports = reports;
    this.pass = pass;
    this.conclusion = conclusion;
    Inputs inputs = pass.reading().inputs();
    this.rejects = inputs.rejectsFile().map(file -> new RejectsFile(file, inputs)).orElse(null);
  }

  @Override
  public PCollection<R> expand(Records records) {
    // A PTransform serializes none of its fields, so the function must not refer to this one.
    Pass last = pass;
    Run.Conclusion<T, R> end = conclusion;
    RejectsFile bad = rejects;
    return reports
        .<R>then("Publish", (all, out) -> out.accept(commit(last, all, end, bad)))
        .build();
  }

  /** Beam calls this just before the pipeline runs, which is the moment to take the output over. */
  @Override
  public synchronized void validate(@Nullable PipelineOptions options) {
    if (cancelled) {
      throw new RunFailedException("The run was cancelled.");
    }
    pass.scratch().prepare();
    if (rejects != null) {
      rejects.scratch().prepare();
    }
  }

  Inputs inputs() {
    return pass.reading().inputs();
  }

  synchronized void cleanUp() throws IOException {
    cancelled = true;
    removeScratch(pass, rejects);
  }

  private static <T extends Serializable, R> R commit(
      Pass pass,
      Iterable<Report<T>> reports,
      Run.Conclusion<T, R> conclusion,
      @Nullable RejectsFile rejects)
      throws IOException {
    R result;
    try {
      Audit<T> audit = Audit.of(reports, pass.reading());
      Optional<String> staged = rejects == null ? Optional.empty() : rejects.stage(audit.ledger());
      result =
          conclusion.conclude(
              audit.ledger().counts(), audit.outcomes().stream().map(Outcome::result).toList());
      if (rejects != null && staged.isPresent()) {
        rejects.target().publish(staged.get());
      }
    } catch (RunFailedException e) {
      removeScratch(pass, rejects);
      throw e;
    } catch (IOException e) {
      pass.scratch().verify();
      throw e;
    }
    removeScratch(pass, rejects);
    return result;
  }

  private static void removeScratch(Pass pass, @Nullable RejectsFile rejects) throws IOException {
    if (rejects != null) {
      rejects.scratch().remove();
    }
    pass.scratch().remove();
  }
}
