package io.widebeam.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.widebeam.batch.Batch;
import io.widebeam.batch.ColumnVector;
import io.widebeam.format.BatchWriter;
import io.widebeam.format.OutputFormat;
import io.widebeam.schema.Column;
import io.widebeam.schema.Columns;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each encoding of pages to what parquet-java reads. */
class PageEncodingTest {
  private static final int ROWS = 70_000;
  private static final Columns COLUMNS =
      Columns.of(
          new Column("rising", DataType.of(Kind.INT64), false),
          new Column("wrapping", DataType.of(Kind.INT32), true),
          new Column("widening", DataType.of(Kind.INT64), true),
          new Column("noise", DataType.of(Kind.FLOAT64), false),
          new Column("id", DataType.TEXT, true),
          new Column("note", DataType.TEXT, true));

  private final Random random = new Random(3);
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(ParquetCompression.class)
  void packedAndStoredPagesKeepTheirValues(ParquetCompression compression) throws IOException {
    List<List<Object>> rows = rows(ROWS);

    Path file = write(new ParquetFormat(compression), rows);

    assertThat(read(file)).isEqualTo(rows);
    assertThat(encodings(file))
        .contains(Encoding.DELTA_BINARY_PACKED, Encoding.DELTA_LENGTH_BYTE_ARRAY);
  }

  @Test
  void plainPagesHaveNoDeltasAndAreLarger() throws IOException {
    List<List<Object>> rows = rows(ROWS);
    long packedSize = Files.size(write(new ParquetFormat(ParquetCompression.SNAPPY), rows));

    Path file = write(new ParquetFormat(ParquetCompression.SNAPPY, true), rows);

    assertThat(read(file)).isEqualTo(rows);
    assertThat(encodings(file)).noneMatch(encoding -> encoding.name().startsWith("DELTA"));
    assertThat(Files.size(file)).isGreaterThan(packedSize);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 128, 129, 130, 512, 513, 514})
  void aLastPageMayEndAnywhereInABlock(int left) throws IOException {
    List<List<Object>> rows = rows((1 << 15) + left);

    assertThat(read(write(new ParquetFormat(ParquetCompression.SNAPPY), rows))).isEqualTo(rows);
  }

  @Test
  void pagesFollowValuesThatChange() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 2 * ROWS)
            .mapToObj(
                row ->
                    Arrays.<Object>asList(
                        row > 9000 && random.nextInt(20) == 0
                            ? Long.MAX_VALUE
                            : random.nextLong(1_000_000),
                        null,
                        null,
                        0.0,
                        row < 20_000
                            ? Long.toString(random.nextLong() >>> 1, 36)
                            : "an order of the year 2024, number " + row,
                        null))
            .toList();
    List<Long> plain = sizes(write(new ParquetFormat(ParquetCompression.SNAPPY, true), rows));

    Path file = write(new ParquetFormat(ParquetCompression.SNAPPY), rows);

    assertThat(read(file)).isEqualTo(rows);
    assertThat(sizes(file))
        .zipSatisfy(plain, (size, most) -> assertThat(size).isLessThanOrEqualTo(most));
  }

  private List<List<Object>> rows(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            row ->
                Arrays.<Object>asList(
                    Long.MAX_VALUE - 1000 + row,
                    row % 7 == 0 ? null : row * 1_000_003,
                    row % 11 == 0
                        ? null
                        : row < 12_000 ? (long) row : random.nextLong() >> (row / 700),
                    Double.longBitsToDouble(random.nextLong() >>> 2),
                    row % 5 == 0 ? null : new UUID(random.nextLong(), random.nextLong()).toString(),
                    row % 97 == 0 ? "" : "é".repeat(random.nextInt(40)) + row))
        .toList();
  }

  private Path write(ParquetFormat format, List<List<Object>> rows) throws IOException {
    Path path = folder.resolve("out.parquet");
    byte[] header = format.header(COLUMNS);
    try (OutputStream out = Files.newOutputStream(path)) {
      out.write(header);
      BatchWriter writer = format.open(COLUMNS, out);
      for (List<List<Object>> some : Lists.partition(rows, 1024)) {
        writer.write(batchOf(some));
      }
      out.write(
          format.footer(COLUMNS, List.of(new OutputFormat.Body(header.length, writer.finish()))));
    }
    return path;
  }

  private static Batch batchOf(List<List<Object>> rows) {
    Batch batch = new Batch(rows.size());
    batch.reset(rows.size());
    batch.setVectors(ColumnVector.of(COLUMNS, rows.size()));
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < COLUMNS.size(); i++) {
        assertThat(Values.set(COLUMNS.get(i).type(), batch.vector(i), row, rows.get(row).get(i)))
            .isTrue();
      }
    }
    return batch;
  }

  private static List<List<Object>> read(Path file) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (var reader = AvroParquetReader.<GenericRecord>builder(new LocalInputFile(file)).build()) {
      for (GenericRecord record; (record = reader.read()) != null; ) {
        rows.add(
            IntStream.range(0, COLUMNS.size())
                .mapToObj(record::get)
                .map(value -> value instanceof CharSequence text ? text.toString() : value)
                .toList());
      }
    }
    return rows;
  }

  private static List<Encoding> encodings(Path file) throws IOException {
    return chunks(file).stream().flatMap(chunk -> chunk.getEncodings().stream()).toList();
  }

  private static List<Long> sizes(Path file) throws IOException {
    return chunks(file).stream().map(ColumnChunkMetaData::getTotalSize).toList();
  }

  private static List<ColumnChunkMetaData> chunks(Path file) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      return reader.getFooter().getBlocks().get(0).getColumns();
    }
  }
}
