package io.widebeam.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.format.Step;
import io.widebeam.schema.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Assumed types hold only where a look at every value would have found the same. */
class AssumedTypesTest {
  private static final List<String> TEXTS =
      List.of(
          "7",
          "-7",
          "+7",
          "07",
          "-07",
          "0",
          "-0",
          "00",
          "0.5",
          "-0.5",
          "00.5",
          "-00.5",
          "+0.5",
          ".5",
          "-.5",
          "5.",
          "-0.",
          "1,5",
          "1e3",
          " 7",
          "7 ",
          "",
          "123456789012345678",
          "9223372036854775807",
          "9223372036854775808",
          "9007199254740993",
          "0.1234567890123456789",
          "900719925474.0993",
          "-0.30000000000000004",
          "true",
          "FALSE",
          "yes",
          "t",
          "1",
          "2024-02-29",
          "2023-02-29",
          "2024-02-29 10:00",
          "2024-02-29T10:00:00Z",
          "13/1/2024",
          "1/13/2024",
          "x");

  @ParameterizedTest
  @ValueSource(strings = {"12", "1.25", "true", "2024-01-31", "2024-01-31 10:00:00", "31/1/2024"})
  void aLaterValueThatChangesTheVerdictRefutesThem(String first) {
    ColumnProfile sample = profileOf(first);
    Field assumed = sample.toField("c", null, note -> {});
    for (String later : TEXTS) {
      Field found = profileOf(first, later).toField("c", null, note -> {});
      Batch batch = batchOf(first, later);
      Step.Worker worker =
          new AssumedTypes(List.of(assumed), new ColumnProfile[] {sample}, false)
              .start(2, origin -> "in.csv");

      Throwable refutation = catchThrowable(() -> worker.apply(batch));

      if (found.equals(assumed)) {
        assertThat(batch.hasMarks()).as(later).isFalse();
        // Starting over for nothing is slow, but not wrong.
        assertThat(refutation == null || refutation instanceof AssumedTypes.Refuted)
            .as(later)
            .isTrue();
      } else {
        assertThat(refutation).as(later).isInstanceOf(AssumedTypes.Refuted.class);
      }
    }
  }

  private static ColumnProfile profileOf(String... texts) {
    ColumnProfile profile = new ColumnProfile();
    profile.observe((BytesVector) batchOf(texts).vector(0), texts.length, false, new Candidates());
    return profile;
  }

  private static Batch batchOf(String... texts) {
    BytesVector column = new BytesVector(texts.length);
    IntStream.range(0, texts.length).forEach(row -> column.set(row, texts[row]));
    Batch batch = new Batch(texts.length);
    batch.reset(texts.length);
    batch.setVectors(new ColumnVector[] {column});
    return batch;
  }
}
