package io.widebeam.format;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** One input, and how to read it. */
public interface Source extends Serializable {
  /** What messages call the input. */
  String name();

  /** The stored size in bytes. */
  long size();

  /** Cuts the input into at least one segment, without reading it. */
  List<Segment> split(int input, long segmentSize);

  /** The pass that segments need before they can be read, if where records start is not local. */
  default Optional<Survey> survey() {
    return Optional.empty();
  }

  /** Whether all segments but the first are {@linkplain Segment#isRough rough}. */
  default boolean guessesStarts() {
    return false;
  }

  /**
   * Where the first record of a {@linkplain Segment#isRough rough} segment is likely to start. The
   * guess is held against where the segment before turns out to end.
   *
   * @param thorough whether to spend much more on it, because a first guess has led to a failure
   */
  default long guessStart(Segment rough, boolean thorough) throws IOException {
    return rough.start();
  }

  BatchReader open(Segment segment) throws IOException;

  /**
   * Reads a segment again whose records have all proved good, for their bytes and only some
   * columns.
   */
  default BatchReader reopen(Segment segment, int[] columns) throws IOException {
    return open(segment);
  }

  /** How many stored bytes a segment stands for. */
  default long weight(Segment segment) {
    return segment.end() == Segment.OPEN_END ? size() : segment.end() - segment.start();
  }

  /** Whether a segment may start at any {@link BatchReader#offset}, and is cheap to open there. */
  default boolean isResumable() {
    return false;
  }

  /** The types of record that must each make a {@link Claim} in this input. */
  default List<String> claimants() {
    return List.of();
  }

  /** The number of lines before the first segment. */
  default long linesBefore() {
    return 0;
  }

  /** What the records' own bytes are; empty if the input is not made of such records. */
  Optional<RawForm> rawForm();
}
