package io.widebeam.cli;

import java.util.Timer;
import java.util.TimerTask;

/**
 * Keeps the process near the size that its job needs, where the user has not sized the heap. Recent
 * JVMs clear out old garbage only when the heap is at its limit, a quarter of the machine, so the
 * buffers of finished tasks would pile up.
 */
final class HeapKeeper extends TimerTask {
  private static final long INTERVAL_MILLIS = 100;
  private static final long LEAST_GARBAGE = 224 << 20;

  private long limit = LEAST_GARBAGE * 3 / 2;

  private HeapKeeper() {}

  static void start() {
    new Timer("widebeam-heap-keeper", true)
        .schedule(new HeapKeeper(), INTERVAL_MILLIS, INTERVAL_MILLIS);
  }

  @Override
  public void run() {
    if (used() > limit) {
      System.gc();
      limit = used() + Math.max(used(), LEAST_GARBAGE);
    }
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
