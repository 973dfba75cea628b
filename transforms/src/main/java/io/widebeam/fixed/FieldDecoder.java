package io.widebeam.fixed;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.encoding.NonAsciiRows;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.encoding.Utf8Converter;
import io.widebeam.scan.Marks;
import io.widebeam.schema.Field;
import io.widebeam.schema.Usage;
import io.widebeam.stored.StoredColumnDecoder;
import io.widebeam.value.FieldParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes one field of every record of a batch. */
final class FieldDecoder {
  private final Field field;
  private final Usage usage;
  private final boolean inBytes;
  private final byte blank;
  private final Utf8Converter converter;
  private final BytesVector slices;
  private final BytesVector converted;
  private final Marks convertedNonBlanks = new Marks();
  private final Padding padding;
  private final FieldParser parser;
  private final @Nullable StoredColumnDecoder stored;
  private final boolean[] absent;

  /** The text that the last values were parsed from; null if they are not stored as text. */
  @Nullable BytesVector written;

  FieldDecoder(
      Field field, boolean inBytes, TextEncoding encoding, Utf8Converter converter, int capacity) {
    this.field = field;
    this.usage = field.place().storage().usage();
    this.inBytes = inBytes;
    this.blank = inBytes ? encoding.symbol(' ') : (byte) ' ';
    this.converter = converter;
    slices = new BytesVector(capacity);
    converted = inBytes ? new BytesVector(capacity) : slices;
    padding = new Padding(field);
    parser = new FieldParser(field.column(), Padding.withPaddedNullValues(field), capacity);
    stored = usage.isText() ? null : new StoredColumnDecoder(field, encoding, capacity);
    absent = new boolean[capacity];
  }

  ColumnVector decode(
      FieldSlicer slicer, NonAsciiRows nonAscii, @Nullable TableSpreader tables, Batch batch) {
    int rows = batch.size();
    slicer.slice(field.place(), slices);
    if (tables != null) {
      Arrays.fill(absent, false);
      tables.markAbsent(field.place(), absent, rows);
    }
    System.arraycopy(absent, 0, slices.nulls, 0, rows);
    if (usage.isBinary()) {
      slicer.rejectCutOff(field, slices.nulls, batch);
    }
    if (stored != null) {
      return stored.decode(slices, batch);
    }
    if (usage == Usage.ALPHANUMERIC) {
      trimEnds(slicer.nonBlanks(), rows);
    }
    BytesVector text =
        inBytes ? converter.convert(slices, nonAscii, converted, batch, field.name()) : slices;
    System.arraycopy(absent, 0, text.nulls, 0, rows);
    if (usage == Usage.TEXT) {
      if (padding.isDigit()) {
        // A null value such as 00000 looks like padding, and must be seen before that goes.
        parser.markNullValues(text, rows);
      }
      padding.trim(text, rows, () -> text == slices ? slicer.nonBlanks() : nonBlanksOf(text, rows));
    }
    written = text;
    return parser.parse(text, batch);
  }

  private Marks nonBlanksOf(BytesVector text, int rows) {
    convertedNonBlanks.scanForOthersThan(text.data(), text.starts[0], text.ends[rows - 1], ' ');
    return convertedNonBlanks;
  }

  private void trimEnds(Marks nonBlanks, int rows) {
    byte[] data = slices.data();
    for (int row = 0; row < rows; row++) {
      int start = slices.starts[row];
      int end = nonBlanks.afterLast(start, slices.ends[row]);
      while (end > start && (data[end - 1] == 0 || data[end - 1] == blank)) {
        end--;
      }
      slices.ends[row] = end;
    }
  }
}
