package io.widebeam.parquet;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.Origin;
import io.widebeam.format.BatchReader;
import io.widebeam.format.DamagedInputException;
import io.widebeam.format.InputFile;
import io.widebeam.format.Segment;
import io.widebeam.schema.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads row groups into batches. */
final class RowGroupReader implements BatchReader {
  /** A batch ends once its texts have so many bytes. */
  private static final int MOST_BYTES = 1 << 20;

  private final InputFile file;
  private final Iterator<RowGroup> groups;
  private final int[] places;
  private final int[] texts;
  private final List<StoredColumn> columns;
  private final ChunkReader[] readers;
  private final ColumnVector[] vectors;
  private final Batch batch;
  private final int input;
  private long leftInGroup;
  private long records;

  RowGroupReader(
      InputFile file, ParquetFooter footer, int[] places, Segment segment, int capacity) {
    this.file = file;
    this.groups = footer.groups().subList((int) segment.start(), (int) segment.end()).iterator();
    this.places = places;
    this.input = segment.input();
    columns = IntStream.of(places).mapToObj(footer.columns()::get).toList();
    readers = new ChunkReader[places.length];
    batch = new Batch(capacity);
    texts =
        IntStream.range(0, places.length)
            .filter(i -> columns.get(i).column().kind() == Kind.TEXT)
            .toArray();
    vectors =
        columns.stream()
            .map(stored -> ColumnVector.of(stored.column().type(), batch.capacity()))
            .toArray(ColumnVector[]::new);
    Arrays.fill(batch.raw.nulls, true);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    try {
      while (leftInGroup == 0) {
        if (!groups.hasNext()) {
          return null;
        }
        open(groups.next());
      }
      batch.reset((int) Math.min(batch.capacity(), leftInGroup));
      Stream.of(vectors).forEach(ColumnVector::clear);
      int rows = readTexts();
      batch.cut(rows);
      for (int i = 0; i < readers.length; i++) {
        StoredColumn column = columns.get(i);
        for (int row = 0; column.column().kind() != Kind.TEXT && row < rows; row++) {
          column.read(readers[i], vectors[i], batch, row);
        }
      }
      for (int row = 0; row < rows; row++) {
        batch.origins[row] = Origin.of(input, ++records);
      }
      leftInGroup -= rows;
      batch.setVectors(vectors);
      return batch;
    } catch (IOException | RuntimeException e) {
      // The decoders meet damage with all kinds of unchecked exception.
      throw new DamagedInputException(
          "the Parquet data cannot be read (" + e.getMessage() + ")", e);
    }
  }

  @Override
  public long lines() {
    return records;
  }

  @Override
  public void close() {}

  /**
   * Reads the texts a row at a time, since any may be long, and returns how many rows that were.
   */
  private int readTexts() throws IOException {
    int row = 0;
    for (long bytes = 0; row < batch.size() && bytes < MOST_BYTES; row++) {
      for (int i : texts) {
        columns.get(i).read(readers[i], vectors[i], batch, row);
        bytes += vectors[i].nulls[row] ? 0 : ((BytesVector) vectors[i]).length(row);
      }
    }
    return row;
  }

  private void open(RowGroup group) {
    leftInGroup = group.getNum_rows();
    for (int i = 0; i < readers.length && leftInGroup > 0; i++) {
      ChunkPages pages =
          new ChunkPages(file, group.getColumns().get(places[i]).getMeta_data(), readers.length);
      readers[i] = new ChunkReader(pages, columns.get(i).descriptor());
    }
  }
}
