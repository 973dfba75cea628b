package io.widebeam.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Holds the pages of a row group until it is written. Its memory goes from one row group of a
 * thread to the next, since the collector would copy fresh memory at least once.
 */
final class PageStore {
  private static final int SLAB = 1 << 18;
  private static final ThreadLocal<Deque<SoftReference<byte[]>>> SPARE_SLABS =
      ThreadLocal.withInitial(ArrayDeque::new);

  private final List<byte[]> slabs = new ArrayList<>();
  private long size;

  long size() {
    return size;
  }

  void append(byte[] bytes, int length) {
    for (int done = 0; done < length; ) {
      int at = (int) (size % SLAB);
      if (at == 0) {
        slabs.add(spareSlab());
      }
      int count = Math.min(length - done, SLAB - at);
      System.arraycopy(bytes, done, slabs.get(slabs.size() - 1), at, count);
      done += count;
      size += count;
    }
  }

  void copyTo(OutputStream out, long from, long to) throws IOException {
    for (long next = from; next < to; ) {
      int at = (int) (next % SLAB);
      int count = (int) Math.min(to - next, SLAB - at);
      out.write(slabs.get((int) (next / SLAB)), at, count);
      next += count;
    }
  }

  void clear() {
    slabs.forEach(slab -> SPARE_SLABS.get().push(new SoftReference<>(slab)));
    slabs.clear();
    size = 0;
  }

  private static byte[] spareSlab() {
    SoftReference<byte[]> spare = SPARE_SLABS.get().poll();
    byte[] slab = spare == null ? null : spare.get();
    return slab == null ? new byte[SLAB] : slab;
  }
}
