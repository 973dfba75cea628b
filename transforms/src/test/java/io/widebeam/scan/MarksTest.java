package io.widebeam.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.bytes.Words;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarksTest {
  private final Random random = new Random(7);

  // Both are used again and again, as a reader does.
  private final Marks marks = new Marks();
  private final Places places = new Places();

  @Test
  void marksAndPlacesAgreeWithStringMethods() {
    for (int trial = 0; trial < 4000; trial++) {
      int rarity = 1 << random.nextInt(8);
      String all =
          random
              .ints(random.nextInt(400), 0, rarity)
              .mapToObj(n -> n == 0 ? "," : "x")
              .collect(joining());
      byte[] data = (all + ",".repeat(Words.SLACK)).getBytes(UTF_8);
      int to = random.nextInt(all.length() + 1);
      int from = random.nextInt(to + 1);
      int end = from + random.nextInt(to - from + 1);
      int start = from + random.nextInt(end - from + 1);
      String part = all.substring(start, end);

      marks.scanForOthersThan(data, from, to, 'x');
      assertThat(marks.next(start, end) - start).isEqualTo((part + ',').indexOf(','));
      assertThat(marks.afterLast(start, end) - start).isEqualTo(part.lastIndexOf(',') + 1);
      assertThat(listed(to)).isEqualTo(indexesOf(",", all, from, to));
      assertThat(places.get(places.countBelow(end, 0)) - end)
          .isEqualTo((all.substring(end, to) + ',').indexOf(','));
      assertThat(places.get(places.countBelow(start, places.count())) - start)
          .isEqualTo((all.substring(start, to) + ',').indexOf(','));
      assertThat(places.countBelow(start, random.nextInt(places.count() + 1)))
          .isEqualTo(indexesOf(",", all, from, start).size());

      marks.clear(start, end);
      String cleared = all.substring(0, start) + part.replace(',', 'x') + all.substring(end);
      assertThat(listed(to)).isEqualTo(indexesOf(",", cleared, from, to));

      marks.scanForEndsOf(data, from, to, "x,".getBytes(UTF_8));
      assertThat(listed(to)).isEqualTo(indexesOf("x,", all, from, to));
    }
  }

  @Test
  void placesFollowADensityThatChangesWithinTheRange() {
    StringBuilder all = new StringBuilder();
    for (int stretch = 0; stretch < 24; stretch++) {
      random
          .ints(random.nextInt(60_000), 0, 1 << random.nextInt(12))
          .forEach(n -> all.append(n == 0 ? ',' : 'x'));
    }
    marks.scanFor((all + ",".repeat(Words.SLACK)).getBytes(UTF_8), 5, all.length(), ',');
    assertThat(listed(all.length())).isEqualTo(indexesOf(",", all.toString(), 5, all.length()));
    assertThat(places.get(places.count())).isEqualTo(all.length());
  }

  private List<Integer> listed(int to) {
    places.list(marks, to);
    return IntStream.range(0, places.count()).mapToObj(places::get).toList();
  }

  private static List<Integer> indexesOf(String text, String all, int from, int to) {
    return IntStream.rangeClosed(from, to - text.length())
        .filter(at -> all.startsWith(text, at))
        .boxed()
        .toList();
  }
}
