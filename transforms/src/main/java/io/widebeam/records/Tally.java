package io.widebeam.records;

import io.widebeam.batch.Flaw;
import io.widebeam.format.Claim;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The account of one portion. A failure is data too, because only the sum of the tallies before it
 * gives its line.
 *
 * @param end the offset in its file up to which it was read; -1 if there is no such thing
 * @param claims what its records say about their file; null if it was not read to its end on
 *     purpose
 * @param firstBad its first bad record
 * @param damage why it could not be read to its end
 * @param rejectsPath the scratch file with its bad records
 */
record Tally(
    Portion portion,
    long lines,
    long end,
    Counts counts,
    @Nullable List<Claim> claims,
    @Nullable Finding firstBad,
    @Nullable Finding damage,
    @Nullable String rejectsPath)
    implements Serializable {
  /** A flaw and its place, with the line counted as the portion does. */
  record Finding(long origin, Flaw flaw) implements Serializable {}
}
