package io.widebeam.cli;

import static java.util.Objects.requireNonNullElse;

import io.widebeam.fault.RefusedException;
import io.widebeam.format.OutputFormat;
import io.widebeam.load.Load;
import io.widebeam.load.OutputFormats;
import io.widebeam.parquet.ParquetCompression;
import io.widebeam.parquet.ParquetFormat;
import io.widebeam.storage.Locations;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to write files. */
final class OutputOptions {
  @Option(
      names = {"-t", "--target", "--to"},
      paramLabel = "FORMAT",
      order = 20,
      description = "The format of a folder's files: parquet, csv, tsv or jsonl.")
  @Nullable String formatName;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      order = 21,
      description = "For Parquet: snappy (default), zstd, gzip or none.")
  @Nullable ParquetCompression compression;

  @Option(
      names = "--plain-pages",
      order = 21,
      description = "For Parquet: no delta encodings, for readers such as Spark before 3.4.")
  boolean plainPages;

  @Option(names = "--overwrite", order = 22, description = "Replace existing output.")
  boolean overwrite;

  static boolean isFolder(String path) {
    return path.endsWith("/");
  }

  /** The load to a path: in the format of --to, else of a file's extension, else Parquet. */
  Load load(String path) {
    return target(path)
        .as(
            format(path)
                .orElseGet(
                    () ->
                        withParquetFlags(
                            isFolder(path) ? OutputFormats.PARQUET : OutputFormats.ofFile(path))));
  }

  /** The load to a path, without a format. */
  Load target(String path) {
    return (isFolder(path) ? Load.folder(path) : Load.file(path)).withOverwrite(overwrite);
  }

  /** The format that --to or a file's extension asks for. */
  Optional<OutputFormat> format(String path) {
    Optional<OutputFormat> byExtension =
        isFolder(path) ? Optional.empty() : OutputFormats.find(path);
    Optional<OutputFormat> byName = Optional.ofNullable(formatName).map(OutputFormats::named);
    if (byName.isPresent() && byExtension.isPresent() && !byName.equals(byExtension)) {
      throw new RefusedException(
          "--to " + formatName + " contradicts the extension of " + path + ".");
    }
    if (List.of(".gz", ".zst", ".bz2").contains(Locations.extension(path))) {
      throw new RefusedException(
          "Text output is not compressed, so "
              + path
              + " would be misnamed. Drop the last extension.");
    }
    return byName.or(() -> byExtension).map(this::withParquetFlags);
  }

  OutputFormat withParquetFlags(OutputFormat format) {
    if (compression == null && !plainPages) {
      return format;
    }
    if (!(format instanceof ParquetFormat parquet)) {
      throw new RefusedException(
          (plainPages ? "--plain-pages" : "--compression") + " applies only to Parquet.");
    }
    return new ParquetFormat(requireNonNullElse(compression, parquet.compression()), plainPages);
  }
}
