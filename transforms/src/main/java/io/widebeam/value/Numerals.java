package io.widebeam.value;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.RowList;
import io.widebeam.bytes.Digits;
import io.widebeam.bytes.Words;
import io.widebeam.schema.DecimalMark;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes a column of numbers apart into signs, digits and decimal places, eight characters at a
 * time.
 *
 * <p>It works in many small loops, which is three times as fast as one loop that does it all: they
 * keep their values in registers, and the compiler turns most of them into vector instructions.
 */
final class Numerals {
  /** The characters that a number may have after its sign. So many digits fit 64 bits. */
  private static final int MOST_LENGTH = 19;

  /** All {@link #places} are below this, even those of a row that is left over. */
  static final int PLACES_BOUND = 32;

  /** What a decimal mark adds to {@link #marks}, beside the places after it. */
  private static final int ONE_MARK = PLACES_BOUND;

  /** For each row, -1 if it has a minus, else 0. */
  final long[] signs;

  private final @Nullable DecimalMark mark;
  private final int[] starts;
  private final int[] ends;
  private final long[] words;

  /** The bytes of each word up to and with its decimal mark; none if it has no mark. */
  private final long[] beforeMark;

  private final int[] marks;
  private final boolean[] unusual;
  private boolean anyUnusual;
  private boolean isPlain = true;
  private int rows;

  /** Numerals with a decimal mark, or whole ones if it is null. */
  Numerals(@Nullable DecimalMark mark, int capacity) {
    this.mark = mark;
    signs = new long[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
    words = new long[capacity];
    beforeMark = new long[mark == null ? 0 : capacity];
    marks = new int[capacity];
    unusual = new boolean[capacity];
  }

  /** Sets each row to its digits, as an unsigned number and as if it had no mark; 0 for a null. */
  void read(BytesVector text, int rowCount, long[] digits) {
    rows = rowCount;
    // Many columns have no sign and no null. They are taken for such until they prove otherwise.
    isPlain = isPlain && text.firstNull(rows) == rows && readPlain(text, digits);
    if (!isPlain) {
      Arrays.fill(unusual, 0, rows, false);
      anyUnusual = false;
      readDigits(text.data(), takeSigns(text), digits);
    }
  }

  /** How many digits follow a row's mark. */
  int places(int row) {
    return marks[row] & (ONE_MARK - 1);
  }

  /** Adds a row to those that are left over, as the ones that are no such numbers are. */
  void leaveOver(int row) {
    unusual[row] = true;
    anyUnusual = true;
  }

  /** Hands over the rows that were left over since the last call. */
  void drainLeftOver(BytesVector text, RowList leftOver) {
    for (int row = 0; anyUnusual && row < rows; row++) {
      if (unusual[row] && !text.nulls[row]) {
        leftOver.add(row);
      }
      unusual[row] = false;
    }
    anyUnusual = false;
  }

  /**
   * Returns whether all rows are numbers.
   *
   * @param lastBytes the union of the bits of all lengths less one
   */
  @CanIgnoreReturnValue
  private boolean readDigits(byte[] data, int lastBytes, long[] digits) {
    Arrays.fill(digits, 0, rows, 0);
    Arrays.fill(marks, 0, rows, 0);
    int wordCount = lastBytes < Long.BYTES ? 1 : lastBytes < 2 * Long.BYTES ? 2 : 3;
    for (int later = (wordCount - 1) * Long.BYTES; later >= 0; later -= Long.BYTES) {
      takeWords(data, later);
      boolean allDigits = areAllDigits();
      if (!allDigits && mark != null) {
        dropMarks(mark, later);
        allDigits = areAllDigits();
        makeRoomBesideMarks(digits);
      } else {
        makeRoom(digits);
      }
      if (!allDigits) {
        findNonDigits();
      }
      addWords(digits);
    }
    return !anyUnusual;
  }

  /** Returns whether all rows are numbers of up to two words, without a sign. */
  private boolean readPlain(BytesVector text, long[] digits) {
    int lastBytes = text.unionOfLastOffsets(rows);
    System.arraycopy(text.starts, 0, starts, 0, rows);
    System.arraycopy(text.ends, 0, ends, 0, rows);
    return lastBytes >= 0
        && lastBytes < 2 * Long.BYTES
        && readDigits(text.data(), lastBytes, digits);
  }

  /** Returns the union of the bits of all lengths less one. */
  private int takeSigns(BytesVector text) {
    byte[] data = text.data();
    int union = 0;
    for (int row = 0; row < rows; row++) {
      int start = 0;
      int end = 0;
      if (!text.nulls[row]) {
        int sign = SignedText.signOf(data[text.starts[row]]);
        signs[row] = sign >> 1;
        start = text.starts[row] + (sign & 1);
        end = text.ends[row];
        if (end <= start || end - start > MOST_LENGTH) {
          leaveOver(row);
          end = start;
        } else {
          union |= end - start - 1;
        }
      }
      starts[row] = start;
      ends[row] = end;
    }
    return union;
  }

  /** Takes the characters that so many others follow, or more. */
  private void takeWords(byte[] data, int later) {
    for (int row = 0; row < rows; row++) {
      int start = starts[row];
      int count = Math.max(ends[row] - later - start, 0);
      words[row] = Digits.values(data, start, count, Digits.ASCII);
      starts[row] = start + count;
    }
  }

  private boolean areAllDigits() {
    long others = 0;
    for (int row = 0; row < rows; row++) {
      others |= Digits.nonDigits(words[row]);
    }
    return others == 0;
  }

  private void findNonDigits() {
    for (int row = 0; row < rows; row++) {
      if (Digits.nonDigits(words[row]) != 0) {
        leaveOver(row);
      }
    }
  }

  private void dropMarks(DecimalMark spelling, int later) {
    // A point and a comma differ in one bit, which is ignored where either may be the mark.
    boolean either = spelling == DecimalMark.EITHER || spelling == DecimalMark.UNAMBIGUOUS;
    long compared = Words.repeat(either ? ~('.' ^ ',') : -1);
    findMarks(compared, Words.repeat(spelling == DecimalMark.COMMA ? ',' : '.') ^ Digits.ASCII);
    closeGaps();
    countPlaces(later, spelling == DecimalMark.UNAMBIGUOUS ? ONE_MARK + 3 : ONE_MARK);
  }

  private void findMarks(long compared, long sought) {
    for (int row = 0; row < rows; row++) {
      long found = Words.zeros((words[row] ^ sought) & compared);
      beforeMark[row] = (found ^ (found - 1)) & ((found | -found) >> 63);
    }
  }

  /** Moves the bytes before a mark one place on, over it. A second mark stays, and is no digit. */
  private void closeGaps() {
    for (int row = 0; row < rows; row++) {
      long word = words[row];
      words[row] = word ^ ((word ^ (word << Byte.SIZE)) & beforeMark[row]);
    }
  }

  /** Leaves over two marks, a mark at the end, and a doubtful one that could separate thousands. */
  private void countPlaces(int later, int doubtful) {
    for (int row = 0; row < rows; row++) {
      int passed = Long.bitCount(beforeMark[row]) >>> 3;
      int count = marks[row] + ((ONE_MARK + later + Long.BYTES - passed) & (-passed >> 31));
      marks[row] = count;
      if (count >= 2 * ONE_MARK || count == ONE_MARK || count == doubtful) {
        leaveOver(row);
      }
    }
  }

  private void makeRoom(long[] digits) {
    for (int row = 0; row < rows; row++) {
      digits[row] *= 100_000_000;
    }
  }

  /** A word that had a mark has only seven digits. */
  private void makeRoomBesideMarks(long[] digits) {
    for (int row = 0; row < rows; row++) {
      digits[row] *= 100_000_000 - 90_000_000 * (beforeMark[row] & 1);
    }
  }

  private void addWords(long[] digits) {
    for (int row = 0; row < rows; row++) {
      digits[row] += Digits.join(words[row]);
    }
  }
}
