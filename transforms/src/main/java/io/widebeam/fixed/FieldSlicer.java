package io.widebeam.fixed;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Utf8;
import io.widebeam.bytes.Words;
import io.widebeam.encoding.NonAsciiRows;
import io.widebeam.scan.Marks;
import io.widebeam.schema.Alignment;
import io.widebeam.schema.Field;
import io.widebeam.schema.FileSchema;
import io.widebeam.schema.Notation;
import io.widebeam.schema.Slot;
import io.widebeam.schema.WidthUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds fields in records. In an ASCII record an offset is an index; in the others, every field
 * boundary is located in one walk over the code points.
 */
final class FieldSlicer {
  private final List<Field> fields;
  private final int width;
  private final int fieldsEnd;
  private final String unit;
  private final byte blank;

  /** The distinct offsets at which fields start or end, ascending. */
  private final int[] boundaries;

  /** By offset: the right-aligned number that a record of that width would end inside. */
  private final Map<Integer, Optional<Field>> cutNumbers = new HashMap<>();

  private final int[] widths;
  private final BytesVector padded;
  private BytesVector records;
  private final NonAsciiRows nonAscii;
  private final boolean countsCodePoints;
  private final Marks nonBlanks = new Marks();
  private boolean blanksScanned;
  private int size;

  /** How many of the {@link #nonAscii} rows have units of more than a byte: all or none. */
  private int multiByteRows;

  /** For each of those rows, the index of each boundary. */
  private int[] cuts = {};

  FieldSlicer(FileSchema schema, byte blank, NonAsciiRows nonAscii, int capacity) {
    this.nonAscii = nonAscii;
    this.countsCodePoints = schema.widthUnit() == WidthUnit.CHARACTERS;
    this.fields = schema.fields();
    this.width = schema.width();
    this.fieldsEnd = FixedLayout.fieldsEnd(schema);
    this.unit = schema.widthUnit().toString();
    this.blank = blank;
    this.boundaries =
        fields.stream()
            .map(Field::place)
            .flatMapToInt(slot -> IntStream.of(slot.offset(), slot.end()))
            .distinct()
            .sorted()
            .toArray();
    this.widths = new int[capacity];
    this.padded = new BytesVector(capacity);
    this.records = padded;
  }

  /**
   * Takes the records of a batch, whose non-ASCII rows are found, and rejects those of a wrong
   * length.
   */
  void setRecords(BytesVector newRecords, Batch batch) {
    records = newRecords;
    size = batch.size();
    blanksScanned = false;
    multiByteRows = countsCodePoints ? nonAscii.count() : 0;
    measure();
    if (checkWidths(batch)) {
      padWithBlanks();
      nonAscii.find(records, size);
    }
    locateBoundaries();
  }

  /** Makes a vector view one field of every record. */
  void slice(Slot slot, BytesVector out) {
    out.view(records.data());
    offset(records.starts, slot.offset(), out.starts, size);
    offset(records.starts, slot.end(), out.ends, size);
    int first = Arrays.binarySearch(boundaries, slot.offset());
    int last = Arrays.binarySearch(boundaries, slot.end());
    for (int i = 0; i < multiByteRows; i++) {
      out.starts[nonAscii.get(i)] = cuts[i * boundaries.length + first];
      out.ends[nonAscii.get(i)] = cuts[i * boundaries.length + last];
    }
  }

  /** The bytes of the records that are no blanks. One sweep serves all fields. */
  Marks nonBlanks() {
    if (!blanksScanned) {
      nonBlanks.scanForOthersThan(records.data(), records.starts[0], records.ends[size - 1], blank);
      blanksScanned = true;
    }
    return nonBlanks;
  }

  /**
   * Rejects the records that end before a field which they must have, since blanks would be a value
   * of it. One that may be empty is then marked absent.
   */
  void rejectCutOff(Field field, boolean[] absent, Batch batch) {
    boolean mayBeEmpty =
        field.column().nullable() && field.notation().nullValues().contains(Notation.LOW_VALUES);
    for (int row = 0; records == padded && row < batch.size(); row++) {
      absent[row] |= mayBeEmpty && widths[row] <= field.place().offset();
      if (widths[row] < field.place().end() && !absent[row]) {
        batch.reject(
            row,
            field.name(),
            "the record ends before this field does, after "
                + widths[row]
                + " of "
                + fieldsEnd
                + " "
                + unit);
      }
    }
  }

  private static void offset(int[] starts, int distance, int[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = starts[row] + distance;
    }
  }

  private void measure() {
    for (int row = 0; row < size; row++) {
      widths[row] = records.length(row);
    }
    for (int i = 0; i < multiByteRows; i++) {
      int row = nonAscii.get(i);
      widths[row] = Utf8.length(records.data(), records.starts[row], records.ends[row]);
    }
  }

  /** Returns whether a record ends before the last field does. */
  private boolean checkWidths(Batch batch) {
    boolean anyShort = false;
    for (int row = 0; row < size; row++) {
      if (widths[row] > width) {
        checkTail(row, batch);
      } else if (widths[row] < fieldsEnd) {
        checkShort(row, batch);
        anyShort = true;
      }
    }
    return anyShort;
  }

  private void checkTail(int row, Batch batch) {
    // Blanks are one byte each, so a blank tail has as many bytes as units.
    int tail = records.ends[row] - (widths[row] - width);
    if (Words.skipLeading(records.data(), tail, records.ends[row], blank) < records.ends[row]) {
      batch.reject(
          row,
          null,
          "the record has "
              + widths[row]
              + " "
              + unit
              + ", but the schema ends at "
              + width
              + ". Add the missing columns, or set record_length to pass over them");
    }
  }

  private void checkShort(int row, Batch batch) {
    int end = widths[row];
    Optional<Field> cut = cutNumbers.computeIfAbsent(end, this::numberAround);
    if (cut.isPresent()) {
      batch.reject(
          row,
          cut.get().name(),
          "the line ends inside this right-aligned number, after "
              + end
              + " of "
              + fieldsEnd
              + " "
              + unit);
    }
  }

  private Optional<Field> numberAround(int offset) {
    return fields.stream()
        .filter(
            field ->
                field.column().kind().isNumber() && field.place().alignment() == Alignment.RIGHT)
        .filter(field -> field.place().offset() < offset && offset < field.place().end())
        .findFirst();
  }

  private void padWithBlanks() {
    padded.clear();
    for (int row = 0; row < size; row++) {
      ByteBuilder out = padded.open(row);
      records.appendTo(out, row);
      out.appendRepeated(blank, Math.max(fieldsEnd - widths[row], 0));
      padded.close(row);
    }
    records = padded;
  }

  private void locateBoundaries() {
    if (cuts.length < multiByteRows * boundaries.length) {
      cuts = new int[widths.length * boundaries.length];
    }
    byte[] data = records.data();
    int next = 0;
    for (int i = 0; i < multiByteRows; i++) {
      int at = records.starts[nonAscii.get(i)];
      int end = records.ends[nonAscii.get(i)];
      int offset = 0;
      for (int boundary : boundaries) {
        int units = boundary - offset;
        at = nonAscii.isAscii(at, at + units) ? at + units : Utf8.advance(data, at, end, units);
        offset = boundary;
        cuts[next++] = at;
      }
    }
  }
}
