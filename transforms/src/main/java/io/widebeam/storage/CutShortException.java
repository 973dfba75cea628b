package io.widebeam.storage;

import java.io.EOFException;

/** A scratch file has lost some of what was written to it. */
final class CutShortException extends EOFException {
  CutShortException(String path) {
    super(path + " is shorter than it was written");
  }
}
