package io.widebeam.parquet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Builds and compresses one page at a time, in buffers that all columns share. */
final class PageEncoder {
  private static final int SAMPLE_BYTES = 1 << 12;

  final ParquetCompression compression;

  /** The page that is being built. */
  final ByteBuilder page = new ByteBuilder();

  final PresentValues present = new PresentValues();
  final PageStore store = new PageStore();

  private final ByteBuilder sample = new ByteBuilder();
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
      nulls.flip(0, rows);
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

  /**
   * Compresses the page, and returns its size.
   *
   * @param doubtful whether to store it as it is unless its last bytes shrink
   */
  @CanIgnoreReturnValue
  int compress(boolean doubtful) throws IOException {
    if (doubtful
        && compression == ParquetCompression.SNAPPY
        && page.size() > SAMPLE_BYTES
        && !endShrinks()) {
      ParquetCompression.storeAsSnappy(page, compressed);
    } else {
      compression.compress(page, compressed);
    }
    return compressed.size();
  }

  /** Stores the page that was compressed last, after its header. */
  Page finish(PageHeader header) throws IOException {
    ByteArrayOutputStream headerBytes = new ByteArrayOutputStream();
    Util.writePageHeader(
        header.setUncompressed_page_size(page.size()).setCompressed_page_size(compressed.size()),
        headerBytes);
    long start = store.size();
    store.append(headerBytes.toByteArray(), headerBytes.size());
    store.append(compressed.array(), compressed.size());
    return new Page(start, store.size() - start, headerBytes.size() + page.size());
  }

  private boolean endShrinks() throws IOException {
    sample.clear();
    sample.append(page.array(), page.size() - SAMPLE_BYTES, page.size());
    compression.compress(sample, compressed);
    return compressed.size() < SAMPLE_BYTES;
  }
}
