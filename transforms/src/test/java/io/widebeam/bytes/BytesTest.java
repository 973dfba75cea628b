package io.widebeam.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.batch.BytesVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the word-at-a-time loops to plain ones. */
class BytesTest {
  private final Random random = new Random(1);

  @Test
  void matchSeesEveryByteOfARangeAndNoOther() {
    byte[] zeros = new byte[200];
    for (int length = 16; length <= 40; length++) {
      for (int changed = 0; changed < 60; changed++) {
        byte[] other = new byte[200];
        other[changed] = 1;

        assertThat(Words.match(zeros, 3, other, 5, length))
            .isEqualTo(changed < 5 || changed >= 5 + length);
      }
    }
  }

  @Test
  void searchesAgreeWithStringMethods() {
    for (int trial = 0; trial < 20_000; trial++) {
      String all = text("  \n\r\0\1a\u00ff", random.nextInt(60));
      byte[] bytes = Arrays.copyOf(all.getBytes(ISO_8859_1), all.length() + Words.SLACK);
      int to = random.nextInt(all.length() + 1);
      int from = random.nextInt(to + 1);
      String range = all.substring(from, to);
      assertThat(Words.indexOf(bytes, from, to, 0) - from).isEqualTo((range + '\0').indexOf('\0'));
      assertThat(Words.indexOfEither(bytes, from, to, '\n', '\r') - from)
          .isEqualTo((range.replace('\r', '\n') + '\n').indexOf('\n'));
      assertThat(Words.indexOfNonAscii(bytes, from, to) - from)
          .isEqualTo((range + '\u00ff').indexOf('\u00ff'));
      assertThat(to - Words.skipLeading(bytes, from, to, ' '))
          .isEqualTo(range.replaceFirst("^ +", "").length());
      assertThat(Words.skipTrailing(bytes, from, to, ' ') - from)
          .isEqualTo(range.replaceFirst(" +\\z", "").length());
    }
  }

  @Test
  void digitsAgreeWithParseLong() {
    for (int trial = 0; trial < 20_000; trial++) {
      String text =
          text(trial % 2 == 0 ? "0123456789" : "01234567890123456789/:\u00b9", random.nextInt(21));
      byte[] bytes = Arrays.copyOf((text + "77").getBytes(ISO_8859_1), 40);
      assertThat(Digits.parse(bytes, 0, text.length()))
          .isEqualTo(text.matches("\\d{1,18}") ? Long.parseLong(text) : Digits.NONE);
    }
  }

  @Test
  void codePointsAgreeWithString() {
    for (int trial = 0; trial < 5_000; trial++) {
      String text = text("aaaé日😀", random.nextInt(40));
      int size = text.getBytes(UTF_8).length;
      byte[] bytes = Arrays.copyOf(text.getBytes(UTF_8), size + Words.SLACK);
      int count = text.codePointCount(0, text.length());
      int some = random.nextInt(count + 1);
      assertThat(Utf8.length(bytes, 0, size)).isEqualTo(count);
      assertThat(Utf8.advance(bytes, 0, size, some))
          .isEqualTo(text.substring(0, text.offsetByCodePoints(0, some)).getBytes(UTF_8).length);
    }
  }

  @Test
  void dictionaryAgreesWithAMap() {
    ByteDictionary dictionary = new ByteDictionary();
    Map<String, Integer> ids = new HashMap<>();
    for (int trial = 0; trial < 50_000; trial++) {
      String text = "k".repeat(random.nextInt(3) * 7) + text("a\0", random.nextInt(12));
      ids.putIfAbsent(text, ids.size());
      assertThat(
              dictionary.add(
                  Arrays.copyOf(text.getBytes(UTF_8), 32 + Words.SLACK), 0, text.length()))
          .isEqualTo(ids.get(text));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 18, 70})
  void aColumnGetsTheNumbersThatItsValuesWould(int longest) {
    ByteDictionary dictionary = new ByteDictionary();
    Map<String, Integer> ids = new HashMap<>();
    for (int trial = 0; trial < 60; trial++) {
      int rows = random.nextInt(600);
      BytesVector column = new BytesVector(rows);
      int[] expected = new int[rows + 1];
      for (int row = 0; row < rows; row++) {
        String text = "k".repeat(random.nextInt(longest)) + text("a\0", random.nextInt(8));
        column.set(row, text);
        ids.putIfAbsent(text, ids.size());
        expected[row + 1] = ids.get(text);
      }
      int[] found = new int[rows + 1];
      dictionary.addAll(column.data(), column.starts, column.ends, rows, found, 1);
      assertThat(found).isEqualTo(expected);
    }
  }

  @Test
  void keysThatDifferInTwoNeighbouringBytesSpreadOverSlotsAndShards() {
    for (int length = 2; length < 70; length++) {
      for (int at = 0; at + 2 <= length; at++) {
        byte[] key = "k".repeat(length + Words.SLACK).getBytes(UTF_8);
        BitSet slots = new BitSet();
        BitSet shards = new BitSet();
        for (int pair = 0; pair < 26 * 26; pair++) {
          key[at] = (byte) ('A' + pair / 26);
          key[at + 1] = (byte) ('A' + pair % 26);
          int hash = ByteDictionary.hash(key, 0, length);
          slots.set(hash & 8191);
          shards.set(hash >>> 22);
        }
        assertThat(slots.cardinality()).as("slots: %d of %d", at, length).isGreaterThan(200);
        assertThat(shards.cardinality()).as("shards: %d of %d", at, length).isGreaterThan(100);
      }
    }
  }

  private String text(String alphabet, int length) {
    int[] letters = alphabet.codePoints().toArray();
    return new String(
        random.ints(length, 0, letters.length).map(i -> letters[i]).toArray(), 0, length);
  }
}
