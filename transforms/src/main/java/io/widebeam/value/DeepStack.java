package io.widebeam.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.widebeam.fault.RunFailedException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Gives a regular expression the stack that it needs. Java's engine goes a few frames deeper for
 * each repetition of a group such as {@code (?:[^"\\]|\\.)*}, so a usual stack ends after a few
 * kilobytes of text.
 */
public final class DeepStack {
  /** Only what is used of it takes memory. The collector would take seconds over a larger one. */
  private static final long SIZE = 512L << 20;

  private DeepStack() {}

  /** Does work that may be repeated, and does it again on a deep stack if that overflows. */
  public static <T> T call(Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError shallow) {
      FutureTask<T> task = new FutureTask<>(work::get);
      Thread thread = new Thread(null, task, "widebeam-deep-stack", SIZE);
      thread.setDaemon(true);
      thread.start();
      try {
        return requireNonNull(Uninterruptibles.getUninterruptibly(task));
      } catch (ExecutionException e) {
        if (e.getCause() instanceof StackOverflowError) {
          throw new RunFailedException(
              "A regular expression repeats a group such as (a|b)* too many times in one text to be able to undo it. Write (a|b)*+ if it never has to, or repeat a class such as [ab]*.");
        }
        Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
        throw new IllegalStateException(e);
      }
    }
  }
}
