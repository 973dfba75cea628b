package io.widebeam.extract;

import static io.widebeam.fault.Wording.quote;

import io.widebeam.batch.Batch;
import io.widebeam.delimited.DelimitedSource;
import io.widebeam.fault.RefusedException;
import io.widebeam.format.Source;
import io.widebeam.infer.Evidence;
import io.widebeam.records.Inputs;
import io.widebeam.records.Records;
import io.widebeam.records.Run;
import io.widebeam.schema.Column;
import io.widebeam.schema.Columns;
import io.widebeam.schema.Field;
import io.widebeam.schema.FileSchema;
import io.widebeam.schema.Kind;
import io.widebeam.schema.Meaning;
import io.widebeam.schema.TypeNeeds;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;

/**
 * Finds the type of each column of text, from all of its values.
 *
 * <pre>{@code
 * PCollection<InferTypes.Inferred> types =
 *     pipeline.apply(Extract.delimited().from("orders.csv")).apply(InferTypes.create());
 * }</pre>
 *
 * <p>A column gets a type only if every value has it and nothing is lost. Beam needs types before
 * it builds a pipeline, so this runs in one of its own, and the schema is given to the next. Bad
 * records fail the run or are passed over, as they will be there; no rejects file is written.
 */
public final class InferTypes extends PTransform<Records, PCollection<InferTypes.Inferred>> {
  /**
   * The types that were found.
   *
   * @param notes why columns that are nearly numbers or dates stay text
   */
  public record Inferred(FileSchema schema, List<String> notes) implements Serializable {}

  private InferTypes() {}

  public static InferTypes create() {
    return new InferTypes();
  }

  @Override
  public PCollection<Inferred> expand(Records records) {
    if (records.columns().list().stream().anyMatch(column -> column.kind() != Kind.TEXT)) {
      throw new RefusedException(
          "Types are inferred from text, and these records already have some.");
    }
    return gather(
        records,
        records.columns().map(column -> Column.untyped(column.name())),
        TypeNeeds.TYPED,
        InferTypes::schemaOf);
  }

  /** Looks at all records, and makes a result of what it has seen. */
  static <R extends Serializable> PCollection<R> gather(
      Records records,
      Columns columns,
      TypeNeeds needs,
      SerializableFunction<Evidence, R> conclusion) {
    Evidence.Files files = filesOf(records.inputs());
    return new Run(records.withoutRejectsFile())
        .commit(
            "Infer types",
            batches -> {
              Evidence evidence = new Evidence(columns, needs, files);
              for (Batch batch; (batch = batches.next()) != null; ) {
                evidence.observe(batch);
              }
              return evidence.share();
            },
            (counts, shares) -> {
              Evidence all = new Evidence(columns, needs, files);
              shares.forEach(all::add);
              return conclusion.apply(all);
            });
  }

  static Evidence.Files filesOf(Inputs inputs) {
    List<Source> sources = inputs.sources();
    BitSet decimalCommas = new BitSet();
    IntStream.range(0, sources.size())
        .filter(i -> DelimitedSource.hasDecimalCommas(sources.get(i)))
        .forEach(decimalCommas::set);
    return new Evidence.Files(
        inputs.provenance().inputs(),
        inputs.provenance().inputOfSource(),
        sources.stream().map(Source::name).toList(),
        decimalCommas,
        DelimitedSource.areMixed(sources));
  }

  private static Inferred schemaOf(Evidence evidence) {
    List<String> notes = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Column column : evidence.conclude(notes::add).input()) {
      Meaning meaning = column.comparedAs();
      if (!meaning.bySource().isEmpty()) {
        notes.add(
            "Column "
                + quote(column.name())
                + " stays text: the files spell its dates differently, and a schema has one \"format\".");
        meaning = Meaning.UNKNOWN;
      }
      fields.add(new Field(column.withType(meaning.type()), meaning.notation(), null));
    }
    return new Inferred(FileSchema.of("inferred", fields), notes);
  }
}
