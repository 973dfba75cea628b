package io.widebeam.fixed;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.encoding.NonAsciiRows;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.encoding.Utf8Converter;
import io.widebeam.format.Decoder;
import io.widebeam.schema.FileSchema;
import io.widebeam.schema.WidthUnit;
import org.jspecify.annotations.Nullable;

/** Decodes fixed-length records of one type, a column at a time. */
final class FixedDecoder implements Decoder {
  private final boolean inBytes;
  private final Utf8Converter converter;
  private final NonAsciiRows nonAscii;
  private final BytesVector convertedRecords;
  private final @Nullable TableSpreader tables;
  private final FieldSlicer slicer;
  private final FieldDecoder[] fields;
  private final Alternatives alternatives;
  private final @Nullable BytesVector[] texts;
  private final ColumnVector[] vectors;

  FixedDecoder(FileSchema schema, TextEncoding encoding, TextEncoding stored, int capacity) {
    inBytes = schema.widthUnit() == WidthUnit.BYTES;
    converter = new Utf8Converter(encoding, stored);
    nonAscii = new NonAsciiRows(capacity);
    convertedRecords = new BytesVector(capacity);
    tables = schema.tables().isEmpty() ? null : new TableSpreader(schema, encoding, capacity);
    slicer =
        new FieldSlicer(schema, inBytes ? encoding.symbol(' ') : (byte) ' ', nonAscii, capacity);
    fields =
        schema.fields().stream()
            .map(field -> new FieldDecoder(field, inBytes, encoding, converter, capacity))
            .toArray(FieldDecoder[]::new);
    alternatives = new Alternatives(schema.fields(), capacity);
    texts = new BytesVector[fields.length];
    vectors = new ColumnVector[fields.length];
  }

  @Override
  public void decode(Batch batch) {
    BytesVector records = tables == null ? batch.raw : tables.spread(batch);
    nonAscii.find(records, batch.size());
    if (!inBytes) {
      BytesVector utf8 = converter.convert(records, nonAscii, convertedRecords, batch, null);
      if (utf8 != records) {
        nonAscii.find(utf8, batch.size());
      }
      records = utf8;
    }
    slicer.setRecords(records, batch);
    for (int i = 0; i < fields.length; i++) {
      vectors[i] = fields[i].decode(slicer, nonAscii, tables, alternatives.judgeOf(i, batch));
      texts[i] = fields[i].written;
    }
    alternatives.settle(batch, vectors);
    batch.setVectors(vectors, texts);
  }
}
