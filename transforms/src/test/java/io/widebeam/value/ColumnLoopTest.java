package io.widebeam.value;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.RowList;
import io.widebeam.schema.Column;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DatePattern;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Notation;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each column loop to a careful reading, and the usual spellings to the loop. */
class ColumnLoopTest {
  private static final int ROWS = 1500;

  private final Random random = new Random(8);

  @ParameterizedTest
  @EnumSource(DecimalMark.class)
  void numbersAgreeWithTheCarefulParser(DecimalMark mark) {
    Notation notation = Notation.PLAIN.withDecimalMark(mark);
    List<DataType> types = new ArrayList<>();
    Stream.of(Kind.values()).filter(Kind::isNumber).map(DataType::of).forEach(types::add);
    random
        .ints(12, 1, 39)
        .forEach(digits -> types.add(DataType.decimal(digits, random.nextInt(digits + 1))));
    for (DataType type : types) {
      assertAgreement(type, notation, () -> spoil(number()));
      assertAgreement(type, new Notation(null, true, true, List.of(), mark), () -> spoil(number()));
    }
  }

  /** A loop takes a column for one without signs and nulls until a batch shows otherwise. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-7",
        "+7",
        "",
        "7x",
        "7.",
        ".",
        "1.2.3",
        "12345678.9.1",
        "12345678901234567",
        "18446744073709551623"
      })
  void aPlainColumnMayTurnOutOtherwise(String odd) {
    for (DataType type :
        List.of(
            DataType.of(Kind.INT16),
            DataType.of(Kind.INT64),
            DataType.of(Kind.FLOAT64),
            DataType.decimal(12, 3))) {
      FieldParser parser = new FieldParser(new Column("n", type, true), Notation.PLAIN, 3);
      for (List<String> texts :
          List.of(
              List.of("1", "40000", "1234567890123"),
              List.of("2", "3.25", "123456789.5"),
              List.of("4", odd, "5"),
              List.of("6", "7", "8"))) {
        BytesVector column = new BytesVector(3);
        IntStream.range(0, 3).forEach(row -> column.set(row, texts.get(row)));
        Batch batch = new Batch(3);
        batch.reset(3);
        ColumnVector values = parser.parse(column, batch);
        for (int row = 0; row < 3; row++) {
          assertThat(Values.get(type, values, row))
              .as("%s as %s", texts.get(row), type)
              .isEqualTo(Values.parse(type, Notation.PLAIN, texts.get(row)).orElse(null));
        }
      }
    }
  }

  @Test
  void aFloatIsNotRoundedTwice() {
    // The double nearest to this lies halfway between two floats, and the number does not.
    assertAgreement(DataType.of(Kind.FLOAT32), Notation.PLAIN, () -> "9007199791611905");
  }

  @Test
  void booleansAreTheDocumentedWords() {
    List<String> words = List.of("true", "FALSE", "Yes", "no", "t", "F", "y", "N", "1", "0");
    List<String> texts = Stream.generate(() -> spoil(pick(words))).limit(ROWS).toList();
    List<Object> values = loop(DataType.of(Kind.BOOLEAN), Notation.PLAIN, texts);
    for (int row = 0; row < ROWS; row++) {
      String text = texts.get(row).toLowerCase(Locale.ROOT);
      assertThat(values.get(row))
          .as(text)
          .isEqualTo(
              text.matches("true|t|yes|y|1")
                  ? Boolean.TRUE
                  : text.matches("false|f|no|n|0") ? Boolean.FALSE : null);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "INT32, -2147483647|+7|0000042|0",
    "INT64, 9223372036854775807|-1",
    "FLOAT64, -49999.99|0.000000001|12|.5|-0.0|+1234567890.12345",
    "FLOAT32, 0.1|-123456.789",
    "FLOAT16, 0.1|-2048",
    "DECIMAL, -12|9999999999999999",
    "DATE, 2024-02-29|0001-01-01",
    "TIMESTAMP, 2024-02-29 23:59:59|1969-12-31T00:00|2001-01-01T01:01:01.5|2001-01-01 01:01:01.000001"
  })
  void usualSpellingsStayInTheLoop(Kind kind, String texts) {
    assertThat(loop(DataType.of(kind), Notation.PLAIN, List.of(texts.split("\\|", -1))))
        .doesNotContainNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyyMMdd",
        "yyMMdd",
        "yyyyDDD",
        "yyyyMM",
        "M/d/yyyy",
        "d-MMM-yy",
        "MMMM d, yyyy",
        "ddMMMuuuu",
        "yyyyMMddHHmmssSSS",
        "yyyy-MM-dd-HH.mm.ss.SSSSSS",
        "d.M.yyyy H:mm[:ss]",
        "M/d/yyyy h:mm[:ss] a",
        "yyyy-MM-dd hh:mma",
        "yyyy-MM-dd'T'HH:mm:ss'Z'",
        "yyyy-MM-dd'T'HH:mm:ssXXX",
        "yyyy-MM-dd HH:mm:ss.SX",
        "yyyy-MM-dd HH:mm XX",
        "yyyy-MM-dd HH:mmxx",
        "yyyy-MM-dd HH:mm[:ss]xxx",
        "dd/MMM/yyyy:HH:mm:ss Z"
      })
  void patternsAgreeWithJavaTime(String text) {
    DatePattern pattern = DatePattern.of(text, text.matches("[^y]*yy[^y]*") ? 1950 : 0);
    DateTimeFormatter formatter = pattern.formatter();
    Notation notation = Notation.PLAIN.withDates(pattern);
    DataType type =
        text.contains("mm")
            ? DataType.timestamp(pattern.hasZone() && !text.contains("'Z'"))
            : DataType.of(Kind.DATE);
    List<String> good = Stream.generate(() -> formatter.format(time())).limit(ROWS).toList();
    assertThat(loop(type, notation, good)).doesNotContainNull();
    assertAgreement(type, notation, formatter, good.stream().map(this::spoil).toList());
  }

  @Test
  void isoTimesAgreeWithJavaTime() {
    for (boolean utc : List.of(false, true)) {
      DateTimeFormatter formatter =
          utc ? DateTimeFormatter.ISO_OFFSET_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
      List<String> good =
          Stream.generate(
                  () ->
                      random.nextBoolean()
                          ? formatter.format(time())
                          : time().toLocalDateTime().withSecond(0).withNano(0) + (utc ? "Z" : ""))
              .limit(ROWS)
              .toList();
      assertThat(loop(DataType.timestamp(utc), Notation.PLAIN, good)).doesNotContainNull();
      // The formatter knows neither a blank for the T nor an offset without a colon.
      assertAgreement(
          DataType.timestamp(utc),
          Notation.PLAIN,
          formatter,
          good.stream()
              .map(this::spoil)
              .filter(time -> !time.matches(".{10} .*|.*[-+]\\d{4}"))
              .toList());
    }
    assertThat(
            loop(
                DataType.timestamp(true),
                Notation.PLAIN,
                List.of("2024-01-01 12:00:00Z", "2024-01-01 13:00:00+01", "2024-01-01T10:30-0130")))
        .containsOnly(Instant.parse("2024-01-01T12:00:00Z"));
  }

  private void assertAgreement(DataType type, Notation notation, Supplier<String> source) {
    List<String> texts = Stream.generate(source).limit(ROWS).toList();
    List<Object> values = loop(type, notation, texts);
    for (int row = 0; row < ROWS; row++) {
      if (values.get(row) != null) {
        assertThat(Values.parse(type, notation, texts.get(row)))
            .as("%s as %s", texts.get(row), type)
            .contains(values.get(row));
      }
    }
  }

  private static void assertAgreement(
      DataType type, Notation notation, DateTimeFormatter formatter, List<String> texts) {
    List<Object> values = loop(type, notation, texts);
    for (int row = 0; row < texts.size(); row++) {
      if (values.get(row) != null) {
        var parsed = formatter.parse(texts.get(row));
        assertThat(values.get(row))
            .as(texts.get(row))
            .isEqualTo(
                type.kind() == Kind.DATE
                    ? LocalDate.from(parsed)
                    : type.utc() ? Instant.from(parsed) : LocalDateTime.from(parsed));
      }
    }
  }

  /** The values; null for those that are left over. The texts touch, as fixed-length fields do. */
  private static List<Object> loop(DataType type, Notation notation, List<String> texts) {
    int rows = texts.size();
    BytesVector column = new BytesVector(rows);
    IntStream.range(0, rows).forEach(row -> column.set(row, texts.get(row)));
    ColumnVector out = ColumnVector.of(type, rows);
    RowList leftOver = new RowList(rows);
    ColumnLoop.of(type, notation, rows).orElseThrow().parse(column, rows, out, leftOver);
    IntStream.range(0, leftOver.count()).forEach(i -> out.nulls[leftOver.get(i)] = true);
    return IntStream.range(0, rows).mapToObj(row -> Values.get(type, out, row)).toList();
  }

  private String number() {
    return pick(List.of("", "", "-", "+")) + digits() + pick(List.of("", ".", ".", ",")) + digits();
  }

  private String digits() {
    return random
        .ints(random.nextInt(1 + random.nextInt(14)), 0, 10)
        .mapToObj(String::valueOf)
        .collect(joining());
  }

  private ZonedDateTime time() {
    return Instant.ofEpochSecond(
            random.nextLong(-3_000_000_000L, 5_000_000_000L),
            random.nextInt(1000) * (random.nextBoolean() ? 1000L : 1_000_000L))
        .atZone(ZoneOffset.ofTotalSeconds(random.nextInt(-8, 9) * 1800));
  }

  /** Changes, adds or drops a character of every other text. */
  private String spoil(String text) {
    if (random.nextBoolean() || text.isEmpty()) {
      return text;
    }
    int at = random.nextInt(text.length());
    return text.substring(0, at)
        + pick(
            List.of(
                "", "0", "1", "2", "3", "6", "9", ".", ",", ":", "/", "-", "+", " ", "e", "Z", "é"))
        + text.substring(at + random.nextInt(2));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
