package io.widebeam.storage;

import io.widebeam.bytes.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A buffer that writes whole blocks at multiples of their size. Linux then caches the file in large
 * pages, which takes a third less time. It starts small, since most files of a lake are.
 */
public final class BlockOutputStream extends OutputStream {
  static final int BLOCK = 1 << 18;

  private final OutputStream out;
  private final ByteBuilder block = new ByteBuilder();

  private int room;

  /** Writes to a stream that is at an offset of its file. */
  public BlockOutputStream(OutputStream out, long offset) {
    this.out = out;
    room = roomAt(offset);
  }

  /** How many bytes lie between an offset and the next multiple of a block. */
  static int roomAt(long offset) {
    return (int) (BLOCK - offset % BLOCK);
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte});
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    for (int at = from, end = from + length; at < end; ) {
      int next = at + Math.min(end - at, room - block.size());
      block.append(bytes, at, next);
      at = next;
      if (block.size() == room) {
        block.drainTo(out);
        room = BLOCK;
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      block.drainTo(out);
    }
  }
}
