package io.widebeam.parquet;

import io.widebeam.batch.ColumnVector;
import io.widebeam.schema.Column;
import io.widebeam.schema.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Writes one column of one row group: with a dictionary while that pays, and without after. */
final class ChunkWriter {

  private static final int PAGE_BYTES = 1 << 18;
  private static final int DICTIONARY_BYTES = 2 << 20;
  private static final int DICTIONARY_ENTRIES = 1 << 16;

  /** After so many values, a dictionary in which nearly all of them differ is given up. */
  private static final int TRIAL_VALUES = 1 << 12;

  /** So many bytes fill the window of Snappy, and show which encoding is smaller. */
  private static final int TRIAL_BYTES = 1 << 16;

  /** After a page that does not shrink, so many are not compressed before the next try. */
  private static final int STORED_PAGES = 7;

  private final Column column;
  private final boolean isBoolean;
  private final int mostPageRows;
  private final PageEncoder encoder;
  private final ChunkValues values;
  private final List<PageEncoder.Page> pages = new ArrayList<>();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
  private boolean usesDictionary;
  private long rows;
  private long nullCount;

  /** The encoding of pages without a dictionary; null until it has been chosen. */
  private @Nullable Encoding valueEncoding;

  /**
   * How many more pages are stored as they are, because the last that was compressed did not
   * shrink.
   */
  private int pagesToStore;

  // The page that is being filled. It has ids, or the values hold it; Booleans are held as ids.
  private final BitSet nulls = new BitSet();

  private int[] ids = {};
  private int idCount;
  private int pageRows;

  ChunkWriter(Column column, int mostPageRows, boolean plainPages, PageEncoder encoder) {
    this.mostPageRows = mostPageRows;
    this.column = column;
    this.isBoolean = column.kind() == Kind.BOOLEAN;
    this.encoder = encoder;
    this.values =
        column.type().isHeldAsBytes()
            ? new BytesValues(column.kind() == Kind.TEXT)
            : new LongValues(column.type());
    this.usesDictionary = !isBoolean;
    this.valueEncoding =
        plainPages || values.packedEncoding() == Encoding.PLAIN ? Encoding.PLAIN : null;
  }

  void write(ColumnVector vector, int count) throws IOException {
    ColumnVector present = encoder.present.of(vector, count, nulls, pageRows);
    int presentCount = encoder.present.count();
    nullCount += count - presentCount;
    rows += count;
    pageRows += count;
    if (usesDictionary || isBoolean) {
      // Ids are packed in whole groups of eight.
      if (ids.length < idCount + presentCount + Byte.SIZE) {
        ids =
            Arrays.copyOf(
                ids, Math.min(2 * (idCount + presentCount), mostPageRows + count) + Byte.SIZE);
      }
      values.lookUp(present, presentCount, ids, idCount);
      idCount += presentCount;
    } else {
      values.hold(present, presentCount);
    }
    if (usesDictionary && !dictionaryPays()) {
      giveUpDictionary();
    }
    if (pageRows >= mostPageRows || values.heldSize() >= PAGE_BYTES) {
      endPage();
    }
  }

  /** Roughly how much of the heap the chunk takes, beside its finished pages. */
  long footprint() {
    return values.heldFootprint()
        + (long) ids.length * Integer.BYTES
        + values.dictionaryFootprint();
  }

  /** Writes the chunk out, given its offset. */
  ColumnMetaData finish(OutputStream out, long offset) throws IOException {
    if (pageRows > 0) {
      endPage();
    }
    ColumnMetaData metadata = new ColumnMetaData().setData_page_offset(offset);
    if (encodings.contains(Encoding.RLE_DICTIONARY)) {
      pages.add(0, dictionaryPage());
      metadata.setDictionary_page_offset(offset).setData_page_offset(offset + pages.get(0).size());
    }
    for (PageEncoder.Page page : pages) {
      encoder.store.copyTo(out, page.start(), page.start() + page.size());
    }
    Statistics statistics = new Statistics().setNull_count(nullCount);
    if (nullCount < rows) {
      values.addBounds(statistics);
    }
    return metadata
        .setType(ParquetTypes.physical(column.type()))
        .setPath_in_schema(List.of(column.name()))
        .setEncodings(List.copyOf(encodings))
        .setCodec(encoder.compression.codec)
        .setNum_values(rows)
        .setTotal_compressed_size(pages.stream().mapToLong(PageEncoder.Page::size).sum())
        .setTotal_uncompressed_size(
            pages.stream().mapToLong(PageEncoder.Page::uncompressedSize).sum())
        .setStatistics(statistics);
  }

  private boolean dictionaryPays() {
    long count = rows - nullCount;
    return values.dictionarySize() < DICTIONARY_ENTRIES
        && values.dictionaryBytes() < DICTIONARY_BYTES
        && (count < TRIAL_VALUES || values.dictionarySize() < count * 0.9);
  }

  private void giveUpDictionary() throws IOException {
    if (pages.isEmpty()) {
      values.holdEntries(ids, idCount);
      idCount = 0;
    } else {
      endPage();
    }
    usesDictionary = false;
    pagesToStore = 0;
  }

  private void endPage() throws IOException {
    if (column.nullable()) {
      encoder.appendLevels(nulls, pageRows);
    }
    Encoding encoding = appendValues();
    PageHeader header =
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(pageRows, encoding, Encoding.RLE, Encoding.RLE));
    PageEncoder.Page page = encoder.finish(header, pagesToStore == 0);
    pagesToStore = pagesToStore > 0 ? pagesToStore - 1 : page.hasShrunk() ? 0 : STORED_PAGES;
    pages.add(page);

    encodings.add(encoding);
    nulls.clear();

    idCount = 0;
    pageRows = 0;
  }

  private Encoding appendValues() throws IOException {
    if (isBoolean) {
      BitPacking.append(ids, idCount, 1, encoder.page);
      return Encoding.PLAIN;
    }
    // A page of only nulls needs no dictionary, and some readers refuse an empty one.
    if (usesDictionary && values.dictionarySize() > 0) {
      encoder.appendIds(ids, idCount, values.dictionarySize());
      return Encoding.RLE_DICTIONARY;
    }
    if (values.heldCount() == 0) {
      return Encoding.PLAIN;
    }
    if (valueEncoding == null) {
      valueEncoding = smallerEncoding();
    }
    drain(valueEncoding);
    return valueEncoding;
  }

  /** Tries both encodings on the first of the held values. */
  private Encoding smallerEncoding() throws IOException {
    Encoding packed = values.packedEncoding();
    int count =
        (int)
            Math.min(
                values.heldCount(),
                1 + (long) values.heldCount() * TRIAL_BYTES / values.heldSize());
    return encoder.compressedSize(out -> values.append(packed, count, out))
            < encoder.compressedSize(out -> values.append(Encoding.PLAIN, count, out))
        ? packed
        : Encoding.PLAIN;
  }

  private void drain(Encoding encoding) {
    values.append(encoding, values.heldCount(), encoder.page);
    values.release();
  }

  private PageEncoder.Page dictionaryPage() throws IOException {
    values.holdEntries(
        IntStream.range(0, values.dictionarySize()).toArray(), values.dictionarySize());
    drain(Encoding.PLAIN);
    return encoder.finish(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(
                new DictionaryPageHeader(values.dictionarySize(), Encoding.PLAIN)),
        true);
  }
}
