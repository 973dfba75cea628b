package io.widebeam.parquet;

import io.widebeam.batch.ColumnVector;
import io.widebeam.bytes.ByteBuilder;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;

/**
 * What a column chunk needs to know of its values' type: their dictionary, and the values of a page
 * that has none. Every value is written once, in a page or in the dictionary, and that is when it
 * counts towards the bounds. No vector that comes here has nulls.
 */
interface ChunkValues {
  /** Puts the dictionary id of each value in an array, from an index on. */
  void lookUp(ColumnVector vector, int count, int[] ids, int firstId);

  int dictionarySize();

  long dictionaryFootprint();

  /** Holds values for the next page. */
  void hold(ColumnVector vector, int count);

  /** Holds the value that has an id. */
  void holdEntry(int id);

  /** The size that the held values have in plain encoding. */
  int heldSize();

  /** How much of the heap is set aside for held values. */
  long heldFootprint();

  /** Moves the held values to a page, in plain encoding. */
  void drainPlain(ByteBuilder page);

  /** Moves the held values to the encoder's page, in the encoding that suits them. */
  default Encoding drain(PageEncoder encoder) throws IOException {
    drainPlain(encoder.page);
    return Encoding.PLAIN;
  }

  /** Sets the least and greatest value, where they can be given. There was at least one value. */
  void addBounds(Statistics statistics);
}
