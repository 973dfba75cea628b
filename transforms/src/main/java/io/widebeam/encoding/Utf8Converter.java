package io.widebeam.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.Words;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives records or fields as UTF-8, copying nothing if they already are, and rejects the invalid.
 */
public final class Utf8Converter {
  private final TextEncoding encoding;
  private final String invalid;

  /**
   * For a single-byte encoding, each byte's UTF-8 with its length on top; 0 where it is invalid.
   */
  private final int[] table;

  /**
   * A converter from {@code encoding}.
   *
   * @param stored the encoding that messages name
   */
  public Utf8Converter(TextEncoding encoding, TextEncoding stored) {
    this.encoding = encoding;
    this.invalid = stored.invalidBytes();
    this.table = new int[encoding.isSingleByte() ? 256 : 0];
    for (int i = 0; i < table.length; i++) {
      byte[] utf8 = encoding.decode(new byte[] {(byte) i}).orElse("").getBytes(UTF_8);
      table[i] = Words.getInt(Arrays.copyOf(utf8, Integer.BYTES), 0) | utf8.length << 24;
    }
  }

  /**
   * Returns {@code in} or, if its bytes must change, {@code spare} filled anew.
   *
   * @param suspects the rows that may be other than ASCII
   * @param column the column to blame; null for whole records
   */
  public BytesVector convert(
      BytesVector in,
      NonAsciiRows suspects,
      BytesVector spare,
      Batch batch,
      @Nullable String column) {
    byte[] data = in.data();
    if (encoding.isUtf8() || (encoding.isAsciiCompatible() && suspects.count() == 0)) {
      for (int i = 0; i < suspects.count(); i++) {
        int row = suspects.get(i);
        if (!suspects.isValidUtf8(data, in.starts[row], in.ends[row])) {
          batch.reject(row, column, invalid);
        }
      }
      return in;
    }
    spare.clear();
    for (int row = 0; row < batch.size(); row++) {
      if (encoding.isAsciiCompatible() && suspects.isAscii(in.starts[row], in.ends[row])) {
        in.appendTo(spare.open(row), row);
      } else if (!append(data, in.starts[row], in.ends[row], spare.open(row))) {
        batch.reject(row, column, invalid);
      }
      spare.close(row);
    }
    return spare;
  }

  private boolean append(byte[] data, int from, int to, ByteBuilder out) {
    if (table.length == 0) {
      Optional<String> text = encoding.decode(Arrays.copyOfRange(data, from, to));
      text.ifPresent(out::append);
      return text.isPresent();
    }
    byte[] target = out.reserve(3 * (to - from));
    int size = out.size();
    for (int at = from; at < to; at++) {
      int entry = table[data[at] & 0xff];
      if (entry == 0) {
        return false;
      }
      Words.putInt(target, size, entry);
      size += entry >>> 24;
    }
    out.setSize(size);
    return true;
  }
}
