package io.widebeam.delimited;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.RowList;
import io.widebeam.encoding.NonAsciiRows;
import io.widebeam.encoding.Utf8Converter;
import io.widebeam.format.Decoder;
import io.widebeam.schema.Field;
import io.widebeam.value.FieldParser;
import java.util.Arrays;
import java.util.List;

/** Splits records into fields, and decodes them a column at a time. */
final class DelimitedDecoder implements Decoder {
  private final Dialect dialect;
  private final int[] places;
  private final Utf8Converter converter;
  private final NonAsciiRows nonAscii;
  private final BytesVector converted;
  private final FieldIndex fields;

  /** For each place in a record, the rows that have a quote inside their field there. */
  private final RowList[] escaped;

  private final FieldParser[] parsers;
  private final BytesVector[] texts;
  private final ColumnVector[] vectors;

  /**
   * A decoder for the columns of {@code wanted}, which are at these places in the file's records.
   */
  DelimitedDecoder(Dialect dialect, List<Field> wanted, int[] places, int capacity) {
    this.dialect = dialect;
    this.places = places;
    converter = dialect.file().converter();
    nonAscii = new NonAsciiRows(capacity);
    converted = new BytesVector(capacity);
    fields = new FieldIndex(dialect.separator(), capacity);
    escaped = new RowList[dialect.names().size()];
    Arrays.setAll(escaped, place -> new RowList(capacity));
    texts = new BytesVector[places.length];
    Arrays.setAll(texts, column -> new BytesVector(capacity));
    parsers =
        wanted.stream()
            .map(
                field -> new FieldParser(field.column(), dialect.adapt(field.notation()), capacity))
            .toArray(FieldParser[]::new);
    vectors = Arrays.copyOf(texts, texts.length, ColumnVector[].class);
  }

  @Override
  public void decode(Batch batch) {
    split(batch);
    for (int column = 0; column < places.length; column++) {
      parse(column, batch);
    }
    batch.setVectors(vectors, texts);
  }

  /** A decoder of only some columns, for records that are known to be good. */
  Decoder only(int[] columns) {
    return batch -> {
      split(batch);
      for (int column : columns) {
        parse(column, batch);
      }
      batch.setVectors(vectors, texts);
    };
  }

  private void split(Batch batch) {
    nonAscii.find(batch.raw, batch.size());
    fields.build(
        converter.convert(batch.raw, nonAscii, converted, batch, null), batch, escaped.length);
    for (RowList rows : escaped) {
      rows.clear();
    }
    fields.findInnerQuotes((row, place) -> checkQuotes(row, place, batch));
    for (int row = 0; !fields.isEven() && row < batch.size(); row++) {
      if (fields.width(row) != escaped.length) {
        batch.reject(row, null, dialect.wrongWidth(fields.width(row)));
      }
    }
  }

  private void checkQuotes(int row, int place, Batch batch) {
    if (place >= escaped.length) {
      return;
    }
    escaped[place].add(row);
    if (!fields.endsAtClosingQuote(row, place)) {
      batch.reject(
          row,
          dialect.names().get(place),
          "text follows a closing quote. Inside quotes, a quote must be doubled");
    }
  }

  private void parse(int column, Batch batch) {
    fields.view(places[column], batch.size(), texts[column]);
    if (escaped[places[column]].count() > 0) {
      unescape(places[column], texts[column], batch.size());
    }
    vectors[column] = parsers[column].parse(texts[column], batch);
  }

  /** Moves a column's text to its vector's own array, since the records' bytes must stay. */
  private void unescape(int place, BytesVector text, int rows) {
    RowList withQuotes = escaped[place];
    byte[] data = text.data();
    text.clear();
    for (int row = 0, next = 0; row < rows; row++) {
      boolean isNull = text.nulls[row];
      if (next < withQuotes.count() && withQuotes.get(next) == row) {
        fields.appendText(row, place, text.open(row));
        text.close(row);
        next++;
      } else {
        text.set(row, data, text.starts[row], text.ends[row]);
      }
      text.nulls[row] = isNull;
    }
  }
}
