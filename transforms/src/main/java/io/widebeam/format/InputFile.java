package io.widebeam.format;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file to read, as it was when the job was set up. A compressed file reads unpacked. */
public interface InputFile extends Serializable {
  /** What messages call the file. */
  String name();

  /** The stored size in bytes. */
  long size();

  /** Whether opening at an offset is cheap, which it is not for a compressed file. */
  boolean isSeekable();

  /** The content from an offset on. Closing it fails if the file has changed. */
  Content open(long offset) throws IOException;

  /** The extension, such as {@code ".csv"}, without that of the compression; empty if none. */
  String extension();

  /** Its place in a folder that widebeam wrote; null if it is read on its own. */
  default @Nullable Listing listing() {
    return null;
  }

  /** What it is known to hold. */
  default Optional<Contents> contents() {
    return Optional.ofNullable(listing()).map(Listing::contents);
  }

  /** The same content, as if it were in no folder of widebeam's. */
  default InputFile unlisted() {
    return this;
  }

  /** The same content, of a file that may be appended to while it is read. */
  default InputFile allowingGrowth() {
    return this;
  }

  /** The content of a file. */
  abstract class Content extends FilterInputStream {
    protected Content(InputStream in) {
      super(in);
    }

    /** How many of the stored bytes have been read. */
    public abstract long storedBytesRead();
  }
}
