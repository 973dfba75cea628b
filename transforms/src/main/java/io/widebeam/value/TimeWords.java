package io.widebeam.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.bytes.Words;
import io.widebeam.value.TimeParts.Part;
import java.time.Month;
import java.util.Arrays;
import java.util.Locale;

/**
 * The {@link TimeStep}s that read English words, in any letter case, and those that only reckon.
 */
final class TimeWords {
  private TimeWords() {}

  /** A month's name, or its first three letters. */
  static final class MonthName implements TimeStep {
    private static final long LOWER_CASE = Words.repeat(0x20);
    private static final int LONGEST = "september".length();

    /** By the lowest bits of the sum of a name's second and third letter, which tell all apart. */
    private final int[] months = new int[32];

    // By month: the length of its name, and its letters before and from the eighth.
    private final int[] lengths = new int[13];
    private final long[] heads = new long[13];
    private final long[] tails = new long[13];

    MonthName(boolean inFull) {
      for (Month month : Month.values()) {
        byte[] name = Arrays.copyOf(month.name().toLowerCase(Locale.ROOT).getBytes(UTF_8), 16);
        int number = month.getValue();
        months[slotOf(Words.get(name, 0))] = number;
        lengths[number] = inFull ? month.name().length() : 3;
        heads[number] = Words.get(name, 0) & Words.lowBytes(lengths[number]);
        tails[number] = lengths[number] == LONGEST ? name[Long.BYTES] : 0;
      }
    }

    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] numbers = parts.of(Part.MONTH);
      for (int row = 0; row < rows; row++) {
        int at = parts.cursors[row];
        long head = Words.get(data, at) | LOWER_CASE;
        int month = months[slotOf(head)];
        long tail = (data[at + Long.BYTES] | 0x20) & -tails[month] >> 63;
        long difference =
            ((head & Words.lowBytes(lengths[month])) ^ heads[month]) | (tail ^ tails[month]);
        numbers[row] = month;
        parts.faults[row] |= (month - 1) | -Long.bitCount(difference);
        parts.cursors[row] = at + lengths[month];
      }
    }

    @Override
    public int longest() {
      return LONGEST;
    }

    private static int slotOf(long name) {
      return (int) ((name >>> 8) + (name >>> 16)) & 31;
    }
  }

  /** AM or PM, after an hour from 1 to 12 has been read. */
  record HalfOfDay() implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] hours = parts.of(Part.HOUR);
      for (int row = 0; row < rows; row++) {
        int letters = (Words.getInt(data, parts.cursors[row]) & 0xffff) | 0x2020;
        int isAm = Words.isZero(letters ^ ('a' | 'm' << 8));
        int isPm = Words.isZero(letters ^ ('p' | 'm' << 8));
        int hour = hours[row];
        hours[row] = hour % 12 + 12 * isPm;
        parts.faults[row] |= ((isAm | isPm) - 1) | (hour - 1) | (12 - hour);
        parts.cursors[row] += 2;
      }
    }

    @Override
    public int longest() {
      return 2;
    }
  }

  /** Puts a year of two digits that has been read into the hundred years from a pivot. */
  record Century(int pivotYear) implements TimeStep {
    @Override
    public void read(byte[] data, int rows, TimeParts parts) {
      int[] years = parts.of(Part.YEAR);
      for (int row = 0; row < rows; row++) {
        years[row] = pivotYear + (years[row] + 100 - pivotYear % 100) % 100;
        parts.faults[row] |= Part.YEAR.check(years[row]);
      }
    }

    @Override
    public int longest() {
      return 0;
    }
  }
}
