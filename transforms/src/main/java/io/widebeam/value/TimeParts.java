package io.widebeam.value;

import java.util.Arrays;

/**
 * A column of dates or times that is being read: how far each row has got, and what it has said.
 */
final class TimeParts {
  /** A number in a date or time, with the range that it can have. */
  enum Part {
    YEAR(0, 9999),
    MONTH(1, 12),
    DAY(1, 31),
    DAY_OF_YEAR(1, 366),
    HOUR(0, 23),
    MINUTE(0, 59),
    SECOND(0, 59),
    MICROSECOND(0, 999_999),
    OFFSET_SECONDS(-18 * 3600, 18 * 3600);

    final int least;
    final int greatest;

    Part(int least, int greatest) {
      this.least = least;
      this.greatest = greatest;
    }

    /** Negative if a number is out of range. */
    int check(int number) {
      return (number - least) | (greatest - number);
    }
  }

  /**
   * Where each row's next part starts. Steps do not stop at the end of a text, but all of them
   * together move less than the slack of its array.
   */
  final int[] cursors;

  /** Negative for each row in which a step has not found what it reads. */
  final int[] faults;

  int[] ends = {};

  private final int[][] numbers = new int[Part.values().length][];

  TimeParts(int capacity) {
    cursors = new int[capacity];
    faults = new int[capacity];
    for (Part part : Part.values()) {
      numbers[index(part)] = new int[capacity];
      Arrays.fill(numbers[index(part)], Math.max(part.least, 0));
    }
  }

  /** Each row's number for a part. One that no step reads is 0, or 1 if it counts from there. */
  int[] of(Part part) {
    return numbers[index(part)];
  }

  @SuppressWarnings("EnumOrdinal") // Only ever an index.
  private static int index(Part part) {
    return part.ordinal();
  }
}
