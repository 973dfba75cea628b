package io.widebeam.parquet;

import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Builds and compresses one page at a time, in buffers that all columns share. */
final class PageEncoder {
  final ParquetCompression compression;

  /** The page that is being built. */
  final ByteBuilder page = new ByteBuilder();

  final PresentValues present = new PresentValues();
  final PageStore store = new PageStore();

  private final ByteBuilder trial = new ByteBuilder();
  private final ByteBuilder compressed = new ByteBuilder();

  /**
   * A finished page: its header and compressed content, as a range of the {@link #store}.
   *
   * @param uncompressedSize the size that it would have without compression
   */
  record Page(long start, long size, int uncompressedSize) {
    boolean hasShrunk() {
      return size < uncompressedSize;
    }
  }

  PageEncoder(ParquetCompression compression) {
    this.compression = compression;
  }

  /** Appends definition levels of one bit, given as the rows that are null. */
  void appendLevels(BitSet nulls, int rows) {
    int start = page.size();
    page.appendInt(0);
    if (nulls.isEmpty()) {
      BitPacking.appendVarint(rows << 1, page);
      page.append(1);
    } else {
      int groups = (rows + 7) / 8;
      nulls.flip(0, rows);
      BitPacking.appendVarint(groups << 1 | 1, page);
      page.append(Arrays.copyOf(nulls.toByteArray(), groups));
    }
    Words.putInt(page.array(), start, page.size() - start - Integer.BYTES);
  }

  /** Appends dictionary ids as one bit-packed run; repeats are left to the compression. */
  void appendIds(int[] ids, int count, int dictionarySize) {
    int width = Math.max(1, BitPacking.widthOf(Math.max(dictionarySize - 1, 0)));
    page.append(width);
    if (count > 0) {
      BitPacking.appendVarint(((count + 7) / 8) << 1 | 1, page);
      BitPacking.append(ids, count, width, page);
    }
  }

  /** The size that some content would have, compressed on its own. */
  int compressedSize(Consumer<ByteBuilder> content) throws IOException {
    trial.clear();
    content.accept(trial);
    compression.compress(trial, compressed);
    return compressed.size();
  }

  /**
   * Compresses the page, stores it after its header, and starts the next.
   *
   * @param mayShrink false to spend as little on the compression as its format allows
   */
  Page finish(PageHeader header, boolean mayShrink) throws IOException {
    if (mayShrink) {
      compression.compress(page, compressed);
    } else {
      compression.store(page, compressed);
    }
    ByteArrayOutputStream headerBytes = new ByteArrayOutputStream();
    Util.writePageHeader(
        header.setUncompressed_page_size(page.size()).setCompressed_page_size(compressed.size()),
        headerBytes);
    long start = store.size();
    store.append(headerBytes.toByteArray(), headerBytes.size());
    store.append(compressed.array(), compressed.size());
    Page finished = new Page(start, store.size() - start, headerBytes.size() + page.size());
    page.clear();
    return finished;
  }
}
