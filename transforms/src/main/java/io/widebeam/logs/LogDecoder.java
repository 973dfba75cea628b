package io.widebeam.logs;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Utf8;
import io.widebeam.encoding.NonAsciiRows;
import io.widebeam.format.Decoder;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Fills the columns of {@link LogInput}. */
final class LogDecoder implements Decoder {
  private final boolean w3c;
  private final NonAsciiRows nonAscii;
  private final BytesVector mended;
  private final BytesVector file;
  private final LongVector hadInvalidBytes;
  private final BytesVector fields;
  private @Nullable String directive;

  LogDecoder(String fileName, boolean w3c, @Nullable String directive, int capacity) {
    this.w3c = w3c;
    this.directive = directive;
    nonAscii = new NonAsciiRows(capacity);
    mended = new BytesVector(capacity);
    hadInvalidBytes = new LongVector(capacity);
    fields = new BytesVector(capacity);
    Arrays.fill(fields.nulls, true);
    file = new BytesVector(capacity);
    file.setAll(fileName);
  }

  @Override
  public void decode(Batch batch) {
    BytesVector lines = findInvalid(batch) ? mend(batch) : batch.raw;
    if (w3c) {
      followDirectives(lines, batch.size());
    }
    batch.setVectors(new ColumnVector[] {lines, file, hadInvalidBytes, fields});
  }

  private boolean findInvalid(Batch batch) {
    BytesVector raw = batch.raw;
    Arrays.fill(hadInvalidBytes.values, 0);
    nonAscii.find(raw, batch.size());
    boolean any = false;
    for (int i = 0; i < nonAscii.count(); i++) {
      int row = nonAscii.get(i);
      if (!nonAscii.isValidUtf8(raw.data(), raw.starts[row], raw.ends[row])) {
        hadInvalidBytes.set(row, 1);
        any = true;
      }
    }
    return any;
  }

  /** Escapes as web servers do, so that keys which differ in invalid bytes stay apart. */
  private BytesVector mend(Batch batch) {
    BytesVector raw = batch.raw;
    mended.clear();
    for (int row = 0; row < batch.size(); row++) {
      if (hadInvalidBytes.values[row] == 0) {
        mended.copy(row, raw, row);
        continue;
      }
      ByteBuilder out = mended.open(row);
      for (int at = raw.starts[row]; at < raw.ends[row]; ) {
        int next = at + Utf8.characterSize(raw.data(), at, raw.ends[row]);
        if (Utf8.isValid(raw.data(), at, next)) {
          out.append(raw.data(), at, next);
          at = next;
        } else {
          out.append("\\x" + HexFormat.of().withUpperCase().toHexDigits(raw.data()[at++]));
        }
      }
      mended.close(row);
    }
    return mended;
  }

  private void followDirectives(BytesVector lines, int rows) {
    fields.clear();
    for (int row = 0; row < rows; row++) {
      String changed = FieldsSurvey.directiveOf(lines, row);
      directive = changed != null ? changed : directive;
      if (directive == null) {
        fields.nulls[row] = true;
      } else if (row == 0 || changed != null) {
        fields.set(row, directive);
      } else {
        fields.starts[row] = fields.starts[row - 1];
        fields.ends[row] = fields.ends[row - 1];
        fields.nulls[row] = false;
      }
    }
  }
}
