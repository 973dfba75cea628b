package io.widebeam.format;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A range of one input. It holds the records that start in it.
 *
 * @param input the input's place among all inputs
 * @param state what the format's {@link Survey} found out about the start; -1 if the segment {@link
 *     #isRough}; else 0
 */
public record Segment(int input, long start, long end, long state) implements Serializable {
  /** The end of a segment that runs to the end of an input of unknown length. */
  public static final long OPEN_END = Long.MAX_VALUE;

  private static final long ROUGH = -1;

  /**
   * The same range, of an input in which only reading all before it tells where its first record
   * starts.
   */
  public Segment rough() {
    return new Segment(input, start, end, ROUGH);
  }

  /** Whether it must be given the offset of its first record before it can be read. */
  public boolean isRough() {
    return state == ROUGH;
  }

  /** The records of a rough segment, given the offset of the first, which may lie past its end. */
  public Segment startingAt(long offset) {
    return new Segment(input, offset, Math.max(end, offset), 0);
  }

  /** Cuts a range into segments of a size. An empty range gives one empty segment. */
  public static List<Segment> cut(int input, long start, long end, long size) {
    List<Segment> segments = new ArrayList<>();
    long at = start;
    do {
      long next = end - at <= size ? end : at + size;
      segments.add(new Segment(input, at, next, 0));
      at = next;
    } while (at < end);
    return segments;
  }
}
