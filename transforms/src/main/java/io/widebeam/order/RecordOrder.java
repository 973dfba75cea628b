package io.widebeam.order;

import static io.widebeam.fault.Wording.quote;
import static java.util.stream.Collectors.joining;

import io.widebeam.batch.Batch;
import io.widebeam.batch.ColumnVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.schema.ColumnNames;
import io.widebeam.schema.Columns;
import io.widebeam.schema.DataType;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Meaning;
import io.widebeam.value.ValuePrinter;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keys that are bound to columns.
 *
 * @param meanings for each key, what its values compare as
 */
public record RecordOrder(Columns columns, List<SortKey> keys, int[] places, List<Meaning> meanings)
    implements Serializable {
  /**
   * Binds keys.
   *
   * @param mark how text that is compared as numbers marks its fraction, unless its column says
   */
  public static RecordOrder of(Columns columns, List<SortKey> keys, DecimalMark mark) {
    int[] places =
        new ColumnNames(columns.names(), "the input")
            .placesOf(keys.stream().map(SortKey::column).toList());
    return new RecordOrder(
        columns,
        keys,
        places,
        IntStream.range(0, places.length)
            .mapToObj(i -> meaning(keys.get(i), columns.get(places[i]).comparedAs(), mark))
            .toList());
  }

  /** The places of the keys that compare as numbers only because all their values are such. */
  public int[] guessedNumbers() {
    return IntStream.range(0, places.length)
        .filter(
            i ->
                keys.get(i).comparison() == SortKey.Comparison.BY_TYPE
                    && columns.get(places[i]).isUntyped()
                    && meanings.get(i).type().kind().isNumber()
                    // But for blanks around it, an integer has one spelling.
                    && !meanings.get(i).type().kind().isInteger())
        .map(i -> places[i])
        .toArray();
  }

  /** A record's key as messages show it. */
  public String show(Batch batch, int row) {
    return IntStream.of(places)
        .mapToObj(
            place -> {
              ColumnVector values = batch.vector(place);
              if (values.nulls[row]) {
                return "null";
              }
              ByteBuilder text = new ByteBuilder();
              ValuePrinter.of(columns.get(place).type()).print(values, row, text);
              return quote(text.toString());
            })
        .collect(joining(", "));
  }

  private static Meaning meaning(SortKey key, Meaning known, DecimalMark mark) {
    Kind kind = known.type().kind();
    DataType type =
        switch (key.comparison()) {
          case BY_TYPE -> known.type();
          case TEXT -> DataType.TEXT;
          case NUMBER -> kind.isNumber() ? known.type() : DataType.of(Kind.DECIMAL);
          case DATE -> kind.isTemporal() ? known.type() : DataType.timestamp(false);
        };
    return known.withType(type, known.notation().orDecimalMark(mark));
  }
}
