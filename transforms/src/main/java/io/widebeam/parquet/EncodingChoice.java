package io.widebeam.parquet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import org.apache.parquet.format.Encoding;

/**
 * Keeps the pages of a chunk in the smaller of two encodings. It tries both on the first page, and
 * again on any whose size shows that the values have changed.
 */
final class EncodingChoice {
  /** By so much of itself may the size of pages drift before the other encoding is tried. */
  private static final double DRIFT = 0.1;

  /**
   * By so much may a page exceed what the other encoding gave, lest a tie be tried on every page.
   */
  private static final double NOISE = 0.01;

  private Encoding chosen = Encoding.PLAIN;
  private Encoding other;

  // The sizes of the page of the last trial, over that of its values.
  private double chosenRatio;
  private double otherRatio;

  /** Builds and compresses the page in an encoding, and returns its size. */
  @FunctionalInterface
  interface PageBuilder {
    @CanIgnoreReturnValue
    int build(Encoding encoding) throws IOException;
  }

  /** A choice between the plain encoding and another, which may be the same. */
  EncodingChoice(Encoding other) {
    this.other = other;
  }

  /** Builds a page once or more, and returns the encoding in which it did so last. */
  Encoding build(PageBuilder page, int valuesSize) throws IOException {
    double ratio = (double) page.build(chosen) / valuesSize;
    if (other != chosen
        && (ratio > otherRatio * (1 + NOISE)
            || Math.abs(ratio - chosenRatio) > chosenRatio * DRIFT)) {
      double rival = (double) page.build(other) / valuesSize;
      chosenRatio = Math.min(ratio, rival);
      otherRatio = Math.max(ratio, rival);
      if (rival < ratio) {
        Encoding loser = chosen;
        chosen = other;
        other = loser;
      } else {
        page.build(chosen);
      }
    }
    return chosen;
  }
}
