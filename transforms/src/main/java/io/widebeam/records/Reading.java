package io.widebeam.records;

import static java.util.Objects.requireNonNull;

import io.widebeam.format.RawForm;
import io.widebeam.format.Source;
import io.widebeam.format.Step;
import io.widebeam.schema.Columns;
import io.widebeam.spool.Spool;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all tasks of one pass need to know.
 *
 * @param first the columns before the steps
 * @param rawForm the form of the records' own bytes, if all have the same and there are no steps
 * @param partitionKeys null unless the records are partitioned; then the key's columns, if any
 * @param earlier the pass before this one, which some portions read again
 */
public record Reading(
    Inputs inputs,
    Columns first,
    List<Step> steps,
    @Nullable RawForm rawForm,
    @Nullable List<String> partitionKeys,
    @Nullable Reading earlier)
    implements Serializable {
  static Reading of(Inputs inputs, Columns columns) {
    List<Optional<RawForm>> forms = inputs.sources().stream().map(Source::rawForm).toList();
    boolean alike = forms.stream().map(form -> form.map(RawForm::layout)).distinct().count() == 1;
    return new Reading(
        inputs, columns, List.of(), alike ? forms.get(0).orElse(null) : null, null, null);
  }

  /** The columns after the steps. */
  public Columns columns() {
    return steps.isEmpty() ? first : steps.get(steps.size() - 1).columns();
  }

  /** The format in which this pass's records wait for the next. */
  public Spool spool() {
    return new Spool(columns(), rawForm);
  }

  /** Whether some tasks will guess where they start, so that their reports must be settled. */
  boolean guesses() {
    return earlier == null
        && inputs.sources().stream()
            .anyMatch(source -> source.size() > inputs.segmentSize() && source.guessesStarts());
  }

  /** The pass before this one. */
  public Reading before() {
    return requireNonNull(earlier);
  }

  Reading then(Step step) {
    return new Reading(
        inputs,
        first,
        Stream.concat(steps.stream(), Stream.of(step)).toList(),
        null,
        partitionKeys,
        earlier);
  }

  Reading next(@Nullable List<String> newPartitionKeys) {
    return new Reading(inputs, columns(), List.of(), rawForm, newPartitionKeys, this);
  }

  Reading nextAs(Columns newColumns) {
    return new Reading(inputs, newColumns, List.of(), null, null, this);
  }

  Reading with(Inputs newInputs) {
    return new Reading(newInputs, first, steps, rawForm, partitionKeys, earlier);
  }
}
