package io.widebeam.parquet;

import com.google.common.primitives.Ints;
import io.widebeam.batch.Batch;
import io.widebeam.format.BatchWriter;
import io.widebeam.schema.Columns;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Collects batches into row groups of bounded size. Offsets count from the start of the body. */
final class RowGroupWriter implements BatchWriter {
  private static final long MOST_BYTES = 48 << 20;
  private static final long MOST_ROWS = 1 << 20;

  /**
   * Values take several times the room before their page is packed, so a wide table has short
   * pages.
   */
  private static final int OPEN_VALUES = 1 << 20;

  private final Columns columns;
  private final int pageRows;
  private final boolean plainPages;
  private final PageEncoder pages;
  private final OutputStream out;
  private final ChunkWriter[] chunks;
  private final List<RowGroup> groups = new ArrayList<>();
  private long rows;
  private long offset;

  RowGroupWriter(Columns columns, ParquetFormat format, OutputStream out) {
    this.columns = columns;
    this.pageRows = Ints.constrainToRange(OPEN_VALUES / columns.size(), 1 << 12, 1 << 16);
    this.plainPages = format.plainPages();
    this.pages = new PageEncoder(format.compression());
    this.out = out;
    this.chunks = new ChunkWriter[columns.size()];
  }

  @Override
  public void write(Batch batch) throws IOException {
    long held = 0;
    for (int i = 0; i < chunks.length; i++) {
      if (rows == 0) {
        chunks[i] = new ChunkWriter(columns.get(i), pageRows, plainPages, pages);
      }
      chunks[i].write(batch.vector(i), batch.size());
      held += chunks[i].footprint();
    }
    rows += batch.size();
    if (held + pages.store.size() >= MOST_BYTES || rows >= MOST_ROWS) {
      endGroup();
    }
  }

  /** Returns the row groups, as the metadata of a file that has nothing else. */
  @Override
  public byte[] finish() throws IOException {
    if (rows > 0) {
      endGroup();
    }
    return ParquetFormat.serialize(new FileMetaData(1, List.of(), 0, groups));
  }

  private void endGroup() throws IOException {
    long start = offset;
    long uncompressed = 0;
    List<ColumnChunk> written = new ArrayList<>();
    for (ChunkWriter chunk : chunks) {
      var metadata = chunk.finish(out, offset);
      written.add(new ColumnChunk(0).setMeta_data(metadata));
      offset += metadata.getTotal_compressed_size();
      uncompressed += metadata.getTotal_uncompressed_size();
    }
    groups.add(
        new RowGroup(written, uncompressed, rows)
            .setFile_offset(start)
            .setTotal_compressed_size(offset - start));
    pages.store.clear();
    rows = 0;
  }
}
