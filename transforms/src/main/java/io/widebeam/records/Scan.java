package io.widebeam.records;

import java.io.IOException;
import java.io.Serializable;

/**
 * What each task of a pass does with its records. It may be retried, and then starts afresh. Unless
 * the records are {@linkplain Records#settled settled}, an attempt may have misread them, so only
 * its result may count.
 */
@FunctionalInterface
public interface Scan<T extends Serializable> extends Serializable {
  /** Consumes the batches, and returns a small result: counts, or the names of scratch files. */
  T run(Batches batches) throws IOException;

  /** Whether it looks at the columns, and not only at the records' own bytes. */
  default boolean needsValues() {
    return true;
  }
}
