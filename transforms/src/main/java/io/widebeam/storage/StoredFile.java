package io.widebeam.storage;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import io.widebeam.format.DamagedInputException;
import io.widebeam.format.InputFile;
import io.widebeam.format.Listing;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * An input file on a {@link Volume}. One that ends in {@code .gz}, {@code .zst} or {@code .bz2} is
 * unpacked.
 *
 * @param name the path as the user would know it
 * @param mayGrow whether what is appended to it is passed over, and no fault
 * @param listing its place in its folder's manifest, if it is read through one
 */
public record StoredFile(
    String name, Volume.Entry entry, boolean mayGrow, @Nullable Listing listing)
    implements InputFile {
  private static final List<String> PACKED = List.of(".gz", ".zst", ".bz2");
  private static final int BUFFER_SIZE = 1 << 16;

  @Override
  public InputFile allowingGrowth() {
    return new StoredFile(name, entry, isSeekable(), null);
  }

  @Override
  public InputFile unlisted() {
    return new StoredFile(name, entry, mayGrow, null);
  }

  public String path() {
    return entry.path();
  }

  @Override
  public long size() {
    return entry.size();
  }

  @Override
  public boolean isSeekable() {
    return !PACKED.contains(Locations.extension(name));
  }

  @Override
  public String extension() {
    return Locations.extension(isSeekable() ? name : name.substring(0, name.lastIndexOf('.')));
  }

  @Override
  public Content open(long offset) throws IOException {
    long start = isSeekable() ? offset : 0;
    CountingInputStream stored =
        new CountingInputStream(
            ByteStreams.limit(Volume.of(path()).open(path(), start), Math.max(size() - start, 0)));
    Content content =
        new Content(isSeekable() ? stored : new Unpacking(stored, Locations.extension(name))) {
          @Override
          public long storedBytesRead() {
            return stored.getCount();
          }

          @Override
          public void close() throws IOException {
            super.close();
            checkUnchanged();
          }
        };
    if (!isSeekable()) {
      content.skipNBytes(offset);
    }
    return content;
  }

  private void checkUnchanged() throws IOException {
    if (Volume.of(path())
        .stat(path())
        .filter(now -> now.equals(entry) || (mayGrow && now.size() > size()))
        .isEmpty()) {
      throw new DamagedInputException(
          "the file changed while it was read. Run again when it is complete", null);
    }
  }

  /** Unpacks, and blames the input for whatever goes wrong in that. */
  private static final class Unpacking extends org.apache.commons.io.input.ProxyInputStream {
    Unpacking(InputStream stored, String extension) throws IOException {
      super(unpack(new BufferedInputStream(stored, BUFFER_SIZE), extension));
    }

    @Override
    protected void handleIOException(IOException failure) throws IOException {
      throw damaged(failure);
    }

    private static InputStream unpack(InputStream packed, String extension) throws IOException {
      try {
        return switch (extension) {
          case ".gz" ->
              GzipCompressorInputStream.builder()
                  .setInputStream(packed)
                  .setDecompressConcatenated(true)
                  .get();
          case ".bz2" -> new BZip2CompressorInputStream(packed, true);
          default -> new ZstdInputStreamNoFinalizer(packed);
        };
      } catch (IOException e) {
        packed.close();
        throw damaged(e);
      }
    }

    private static DamagedInputException damaged(IOException failure) {
      String detail = failure.getMessage() == null ? "it ends too early" : failure.getMessage();
      return new DamagedInputException(
          "the compressed file is cut off or damaged (" + detail + ")", failure);
    }
  }
}
