package io.widebeam.infer;

import static io.widebeam.fault.Wording.quote;

import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.fault.RunFailedException;
import io.widebeam.format.Step;
import io.widebeam.schema.Column;
import io.widebeam.schema.Columns;
import io.widebeam.schema.Field;
import io.widebeam.value.FieldParser;
import java.util.List;
import java.util.function.LongFunction;

/**
 * Gives text columns the types of a sample. Each batch is held against the sample's profile, so a
 * run that ends has the very types that a look at all values would have found.
 */
public final class AssumedTypes implements Step {
  private final List<Field> fields;
  private final ColumnProfile[] sample;
  private final boolean decimalCommas;

  /** A value does not have the type that was assumed for its column. */
  public static final class Refuted extends RunFailedException {
    public Refuted(String column) {
      super("Column " + quote(column) + " has values of another type than its first ones.");
    }
  }

  public AssumedTypes(List<Field> fields, ColumnProfile[] sample, boolean decimalCommas) {
    this.fields = List.copyOf(fields);
    this.sample = sample;
    this.decimalCommas = decimalCommas;
  }

  @Override
  public Columns columns() {
    return new Columns(fields.stream().map(Field::column).toList());
  }

  @Override
  public Worker start(int capacity, LongFunction<String> inputName) {

    FieldParser[] parsers =
        fields.stream()
            .map(field -> new FieldParser(field.column(), field.notation(), capacity))
            .toArray(FieldParser[]::new);
    ColumnVector[] vectors = new ColumnVector[parsers.length];
    TypeWatch watch = new TypeWatch(decimalCommas, capacity);
    return batch -> {
      for (int i = 0; i < parsers.length; i++) {
        BytesVector texts = (BytesVector) batch.vector(i);
        Column column = fields.get(i).column();
        vectors[i] = parsers[i].parse(texts, batch);
        if (!watch.holds(sample[i], column.kind(), texts, batch.size(), parsers[i].unusualRows())) {
          throw new Refuted(column.name());
        }
      }
      return vectors;
    };
  }
}
