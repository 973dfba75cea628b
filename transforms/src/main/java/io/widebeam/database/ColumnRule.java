package io.widebeam.database;

import com.google.common.collect.Sets;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.schema.TypeNeeds;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's column takes without changing it.
 *
 * @param type what values are converted to; null if any type will do
 * @param asTheyAre the kinds that need no converting
 * @param use what that means for an untyped column; null if it is to get its usual type
 * @param isStoredAsText whether values are printed after they have been converted
 * @param isRequired whether null must be refused here, since the database would not
 */
record ColumnRule(
    @Nullable DataType type,
    Set<Kind> asTheyAre,
    TypeNeeds.@Nullable Use use,
    List<Limit> limits,
    boolean isStoredAsText,
    boolean isRequired)
    implements Serializable {
  /** Text as it is written, which is also what a type gets that is not known. */
  static final ColumnRule TEXT = of(DataType.TEXT).needing(TypeNeeds.Use.TEXT);

  static final ColumnRule INTEGER = of(DataType.of(Kind.INT64)).taking(Kind.INT16, Kind.INT32);
  static final ColumnRule ANYTHING = of(null);

  static ColumnRule of(@Nullable DataType type) {
    return new ColumnRule(type, Set.of(), null, List.of(), false, false);
  }

  /** Floats get the column's own width, since 0.1 of one width does not equal 0.1 of another. */
  static ColumnRule floats(Kind kind) {
    return of(DataType.of(kind)).limitedBy(Limit.asFloat(kind));
  }

  /** For a database that is sent a float's bits, which it widens exactly. */
  static ColumnRule doubles() {
    return floats(Kind.FLOAT64).taking(Kind.FLOAT16, Kind.FLOAT32);
  }

  /** Decimals of so many digits in all, or with -1 of any number. */
  static ColumnRule decimals(int precision, int scale) {
    ColumnRule rule =
        precision < 1
            ? ANYTHING
            : precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision
                ? of(DataType.decimal(precision, scale))
                : ANYTHING.limitedBy(Limit.toScale(scale));
    return rule.needing(TypeNeeds.Use.DECIMAL);
  }

  static ColumnRule timestamps(boolean utc, int digits) {
    return of(DataType.timestamp(utc)).taking(Kind.TIMESTAMP).limitedBy(Limit.toFraction(digits));
  }

  ColumnRule taking(Kind... kinds) {
    return new ColumnRule(
        type,
        Sets.union(asTheyAre, Set.of(kinds)).immutableCopy(),
        use,
        limits,
        isStoredAsText,
        isRequired);
  }

  ColumnRule limitedBy(Limit limit) {
    return new ColumnRule(
        type,
        asTheyAre,
        use,
        Stream.concat(limits.stream(), Stream.of(limit)).toList(),
        isStoredAsText,
        isRequired);
  }

  ColumnRule required() {
    return new ColumnRule(type, asTheyAre, use, limits, isStoredAsText, true);
  }

  ColumnRule storedAsText() {
    return new ColumnRule(type, asTheyAre, use, limits, true, isRequired);
  }

  /** Whether values of a type need no converting. */
  boolean takes(DataType given) {
    return type == null || type.equals(given) || asTheyAre.contains(given.kind());
  }

  boolean takesFractions() {
    return use == TypeNeeds.Use.DECIMAL || (type != null && type.kind().isFloat());
  }

  private ColumnRule needing(TypeNeeds.Use newUse) {
    return new ColumnRule(type, asTheyAre, newUse, limits, isStoredAsText, isRequired);
  }
}
