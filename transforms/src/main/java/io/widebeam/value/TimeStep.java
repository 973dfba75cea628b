package io.widebeam.value;

import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.value.TimeParts.Part;

/** Reads one part of every row of a column of dates or times, with no branch on what it finds. */
interface TimeStep {
  /** Moves each row's cursor past the part, and notes its number or a fault. */
  void read(byte[] data, int rows, TimeParts parts);

  /** The farthest that it moves a cursor. */
  int longest();

  /** One character, which may have two spellings. */
  record Literal(char one, char other) implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      for (int row = 0; row < rows; row++) {
        int found = data[parts.cursors[row]++] & 0xff;
        parts.faults[row] |= -Math.min(found ^ one, found ^ other);
      }
    }

    @Override
    public int longest() {
      return 1;
    }
  }

  /**
   * Up to four digits, of a set count.
   *
   * @param mark the character before them; 0 if there is none
   */
  record Fixed(char mark, Part part, int width) implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] numbers = parts.of(part);
      int skip = mark == 0 ? 0 : 1;
      for (int row = 0; row < rows; row++) {
        int at = parts.cursors[row];
        long word = Words.get(data, at);
        int number = number((int) (word >>> (skip << 3)), width);
        numbers[row] = number;
        parts.faults[row] |= part.check(number) | (-skip & -(((int) word & 0xff) ^ mark));
        parts.cursors[row] = at + skip + width;
      }
    }

    @Override
    public int longest() {
      return 1 + width;
    }
  }

  /** One digit or two. No other digit may follow in the pattern. */
  record OneOrTwo(Part part) implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] numbers = parts.of(part);
      for (int row = 0; row < rows; row++) {
        int at = parts.cursors[row];
        int word = Words.getInt(data, at);
        int width = 1 + ((~number(word >>> 8, 1) & (at + 1 - parts.ends[row])) >>> 31);
        numbers[row] = number(word, width);
        parts.faults[row] |= part.check(numbers[row]);
        parts.cursors[row] = at + width;
      }
    }

    @Override
    public int longest() {
      return 2;
    }
  }

  /** A colon and two digits, if a colon comes next. */
  record OptionalSeconds() implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] seconds = parts.of(Part.SECOND);
      for (int row = 0; row < rows; row++) {
        int at = parts.cursors[row];
        int word = Words.getInt(data, at);
        int there = comesNext(':', word, at, parts.ends[row]);
        seconds[row] = number(word >>> 8, 2) & there;
        // Only seconds have a fraction.
        parts.faults[row] |=
            Part.SECOND.check(seconds[row]) | comesNext('.', word, at, parts.ends[row]);
        parts.cursors[row] = at + (3 & there);
      }
    }

    @Override
    public int longest() {
      return 3;
    }
  }

  /**
   * The digits of a fraction of a second.
   *
   * @param optional whether they, and a point before them, may be missing
   * @param least the fewest digits
   * @param most the most, up to six
   */
  record Fraction(boolean optional, int least, int most) implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] micros = parts.of(Part.MICROSECOND);
      for (int row = 0; row < rows; row++) {
        int at = parts.cursors[row];
        int end = parts.ends[row];
        int there = optional ? comesNext('.', data[at], at, end) : -1;
        at -= optional ? there : 0;
        long digits = Words.get(data, at) ^ Digits.ASCII;
        int count = Math.min(Words.first(Digits.nonDigits(digits)), most);
        count = Math.max(Math.min(count, end - at), 0) & there;
        // The digits come first of six, after two zeros.
        micros[row] = (int) Digits.join((digits & Words.lowBytes(count)) << 16);
        parts.faults[row] |= (count - least) & there;
        parts.cursors[row] = at + count;
      }
    }

    @Override
    public int longest() {
      return 1 + most;
    }
  }

  /**
   * An offset from UTC. A column has few of them, so branches do no harm.
   *
   * @param spellings those that are allowed, of {@code Z}, {@code +HH}, {@code +HHmm} and {@code
   *     +HH:mm}: a bit for each, at its length. Nothing may follow in the pattern.
   */
  record Offset(int spellings) implements TimeStep {
    static final int Z = 1 << 1;
    static final int HOURS = 1 << 3;
    static final int COMPACT = 1 << 5;
    static final int WITH_COLON = 1 << 6;

    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] offsets = parts.of(Part.OFFSET_SECONDS);
      for (int row = 0; row < rows; row++) {
        int at = parts.cursors[row];
        int length = parts.ends[row] - at;
        boolean allowed = length > 0 && length <= longest() && (spellings >>> length & 1) != 0;
        offsets[row] = allowed ? seconds(data, at, length) : Integer.MAX_VALUE;
        parts.faults[row] |= Part.OFFSET_SECONDS.check(offsets[row]);
        parts.cursors[row] = parts.ends[row];
      }
    }

    private static int seconds(byte[] data, int at, int length) {
      if (length == 1) {
        return data[at] == 'Z' ? 0 : Integer.MAX_VALUE;
      }
      int hours = number(Words.getInt(data, at + 1), 2);
      int minutes = length == 3 ? 0 : number(Words.getInt(data, at + length - 2), 2);
      return (hours | Part.MINUTE.check(minutes)) < 0
              || SignedText.signOf(data[at]) == 0
              || (length == 6 && data[at + 3] != ':')
          ? Integer.MAX_VALUE
          : SignedText.signOf(data[at]) * (hours * 3600 + minutes * 60);
    }

    @Override
    public int longest() {
      return 6;
    }
  }

  /** The number that the first one to four bytes of a word spell; -1 if they are not all digits. */
  private static int number(int word, int width) {
    int digits = (word ^ 0x30303030) << ((4 - width) << 3);
    int pairs = (digits * 10 + (digits >>> 8)) & 0x00ff00ff;
    int others = (digits | digits + 0x76767676) & 0x80808080;
    return ((pairs * 100 + (pairs >>> 16)) & 0xffff) | (others | -others) >> 31;
  }

  /** All bits if a text has not ended and its next byte, the lowest of a word, is a character. */
  private static int comesNext(char character, int word, int at, int end) {
    return -Words.isZero((word & 0xff) ^ character) & (at - end) >> 31;
  }
}
