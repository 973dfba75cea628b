package io.widebeam.scan;

import com.google.common.util.concurrent.Uninterruptibles;
import io.widebeam.bytes.Words;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the kernel to scan with. That is the word kernel at first, since the Vector API is far
 * slower until the JVM has compiled it. Once there is much to scan, a thread of its own exercises
 * the vector kernel, and puts it in place as soon as it is fast.
 */
public final class Kernels {
  /** The system property that fixes the kernel: {@code words} or {@code vector}. */
  private static final String PROPERTY = "widebeam.kernel";

  private static final Logger LOG = LoggerFactory.getLogger(Kernels.class);
  private static final int BLOCKS_BEFORE_TRIAL = 1 << 17;
  private static final int TRIAL_BLOCKS = 64;
  private static final int TRIAL_ROUNDS = 1000;

  /** For all three scans. With vector instructions they take a few, and without them hundreds. */
  private static final int MOST_NANOS_PER_BLOCK = 20;

  private static final Duration TRIAL_PAUSE = Duration.ofMillis(2);

  private static final AtomicLong BLOCKS_UNTIL_TRIAL = new AtomicLong();
  private static volatile Kernel current = new WordKernel();

  static {
    switch (System.getProperty(PROPERTY, "")) {
      case "words" -> {}
      case "vector" ->
          use(
              VectorModule.newKernel()
                  .orElseThrow(
                      () ->
                          new IllegalStateException(
                              PROPERTY + "=vector needs --add-modules=jdk.incubator.vector")));
      // Before JDK 21, turning a vector's mask into a long is slow.
      case "" ->
          BLOCKS_UNTIL_TRIAL.set(Runtime.version().feature() >= 21 ? BLOCKS_BEFORE_TRIAL : 0);
      default -> throw new IllegalStateException(PROPERTY + " must be words or vector");
    }
  }

  private Kernels() {}

  /** Tells of bytes that are soon to be scanned, so that the best kernel may be ready by then. */
  public static void expect(long bytes) {
    if (bytes / Kernel.BLOCK >= BLOCKS_BEFORE_TRIAL) {
      countDown(BLOCKS_BEFORE_TRIAL);
    }
  }

  /** The kernel for a scan of so many blocks. */
  static Kernel toScan(int blocks) {
    countDown(blocks);
    return current;
  }

  private static void countDown(int blocks) {
    if (BLOCKS_UNTIL_TRIAL.get() > 0) {
      long before = BLOCKS_UNTIL_TRIAL.getAndAdd(-blocks);
      if (before > 0 && before <= blocks) {
        Thread trial =
            new Thread(
                () -> VectorModule.newKernel().ifPresent(Kernels::tryOut), "widebeam-vector-trial");
        trial.setDaemon(true);
        trial.start();
      }
    }
  }

  private static void tryOut(Kernel vectors) {
    byte[] data = new byte[TRIAL_BLOCKS * Kernel.BLOCK + Words.SLACK];
    for (int i = 0; i < data.length; i++) {
      data[i] = (byte) i;
    }
    long[] masks = new long[TRIAL_BLOCKS];
    for (int round = 0; round < TRIAL_ROUNDS; round++) {
      if (time(vectors, data, masks) < TRIAL_BLOCKS * MOST_NANOS_PER_BLOCK) {
        use(vectors);
        return;
      }
      Uninterruptibles.sleepUninterruptibly(TRIAL_PAUSE);
    }
  }

  private static void use(Kernel vectors) {
    current = vectors;
    LOG.info("Scanning with the Vector API.");
  }

  private static long time(Kernel kernel, byte[] data, long[] masks) {
    long start = System.nanoTime();
    kernel.markEither(data, 0, TRIAL_BLOCKS, (byte) 1, (byte) 2, masks);
    kernel.markPairs(data, 0, TRIAL_BLOCKS, (byte) 1, 1, (byte) 2, masks);
    kernel.markNonAscii(data, 0, TRIAL_BLOCKS, masks);
    return System.nanoTime() - start;
  }
}
