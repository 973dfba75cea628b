package io.widebeam.value;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.batch.RowList;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.value.TimeParts.Part;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;

/** Reads dates and timestamps a part at a time: all the years of a column, then all its months. */
final class TimeLoop implements ColumnLoop {
  private static final int MONTHS = 16;

  /** By year: its first day, counted from 1970. */
  private static final int[] YEAR_STARTS = yearStarts();

  /** By month, and then again for leap years: the days of the year before it. */
  private static final int[] MONTH_STARTS = monthStarts();

  private final boolean isDate;
  private final List<TimeStep> steps;
  private final TimeParts parts;

  TimeLoop(DataType type, List<TimeStep> steps, int capacity) {
    this.isDate = type.kind() == Kind.DATE;
    this.steps = steps;
    this.parts = new TimeParts(capacity);
  }

  @Override
  public void parse(BytesVector text, int rows, ColumnVector out, RowList leftOver) {
    begin(text, rows);
    for (TimeStep step : steps) {
      step.read(text.data(), rows, parts);
    }
    long[] values = ((LongVector) out).values;
    countDays(text.nulls, rows, values, leftOver);
    if (!isDate) {
      addTimes(rows, values);
    }
  }

  /** A null has no range, so its steps read the start of the array, to no effect. */
  private void begin(BytesVector text, int rows) {
    parts.ends = text.ends;
    Arrays.fill(parts.faults, 0, rows, 0);
    System.arraycopy(text.starts, 0, parts.cursors, 0, rows);
    for (int row = text.firstNull(rows); row < rows; row++) {
      parts.cursors[row] = text.nulls[row] ? 0 : parts.cursors[row];
    }
  }

  private void countDays(boolean[] nulls, int rows, long[] values, RowList leftOver) {
    int[] years = parts.of(Part.YEAR);
    int[] months = parts.of(Part.MONTH);
    int[] days = parts.of(Part.DAY);
    int[] daysOfYear = parts.of(Part.DAY_OF_YEAR);
    for (int row = 0; row < rows; row++) {
      if (nulls[row]) {
        continue;
      }
      if (parts.faults[row] < 0 || parts.cursors[row] != parts.ends[row]) {
        leftOver.add(row);
        continue;
      }
      int yearStart = YEAR_STARTS[years[row]];
      int yearLength = YEAR_STARTS[years[row] + 1] - yearStart;
      int month = (yearLength - 365) * MONTHS + months[row];
      int day = MONTH_STARTS[month] + days[row];
      if (day > MONTH_STARTS[month + 1] || daysOfYear[row] > yearLength) {
        leftOver.add(row);
      }
      // A pattern has a month and day, or a day of the year. What it lacks is the first.
      values[row] = yearStart + (day - 1L) + (daysOfYear[row] - 1);
    }
  }

  private void addTimes(int rows, long[] values) {
    int[] hours = parts.of(Part.HOUR);
    int[] minutes = parts.of(Part.MINUTE);
    int[] seconds = parts.of(Part.SECOND);
    int[] micros = parts.of(Part.MICROSECOND);
    int[] offsets = parts.of(Part.OFFSET_SECONDS);
    for (int row = 0; row < rows; row++) {
      int second = hours[row] * 3600 + minutes[row] * 60 + seconds[row] - offsets[row];
      values[row] =
          values[row] * Values.MICROS_PER_DAY + second * Values.MICROS_PER_SECOND + micros[row];
    }
  }

  private static int[] yearStarts() {
    int[] starts = new int[Part.YEAR.greatest + 2];
    starts[0] = (int) LocalDate.of(0, 1, 1).toEpochDay();
    for (int year = 0; year <= Part.YEAR.greatest; year++) {
      starts[year + 1] = starts[year] + (Year.isLeap(year) ? 366 : 365);
    }
    return starts;
  }

  private static int[] monthStarts() {
    int[] starts = new int[2 * MONTHS];
    for (Month month : Month.values()) {
      int number = month.getValue();
      starts[number + 1] = starts[number] + month.length(false);
      starts[MONTHS + number + 1] = starts[MONTHS + number] + month.length(true);
    }
    return starts;
  }
}
