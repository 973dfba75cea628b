package io.widebeam.load;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.widebeam.database.Database;
import io.widebeam.database.TableMode;
import io.widebeam.delimited.DelimitedFormat;
import io.widebeam.delimited.DelimitedSource;
import io.widebeam.fault.RefusedException;
import io.widebeam.fault.Secrets;
import io.widebeam.format.OutputFormat;
import io.widebeam.format.Source;
import io.widebeam.manifest.Manifest;
import io.widebeam.parquet.ParquetFormat;
import io.widebeam.records.Records;
import io.widebeam.records.Run;
import io.widebeam.rules.Formulas;
import io.widebeam.schema.Columns;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.FileSchema;
import io.widebeam.schema.TypeNeeds;
import io.widebeam.storage.FileTarget;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Scratch;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@link Records} to one file, or to a folder of parts with a manifest.
 *
 * <pre>{@code
 * PCollection<Loaded> done = trades.apply(Load.file("trades.parquet"));
 * trades.apply(Load.folder("lake/trades").as(DelimitedFormat.CSV).withOverwrite(true));
 * }</pre>
 *
 * <p><b>Order.</b> Records keep their order: within the file, or through the manifest's list.
 *
 * <p><b>Memory.</b> Each task streams its records into a part. The parts of a single file are
 * joined one at a time, so on a cluster a folder scales further. If a task has to be run again,
 * that file may take twice its room until it is published.
 *
 * <p><b>Failure.</b> Parts wait in a hidden folder until every record is accounted for, and are
 * synced to disk. A run that fails or is killed leaves what was there before, and a retried task or
 * commit changes nothing. Existing output is refused when the transform is applied, unless {@link
 * #withOverwrite} is set.
 */
public final class Load extends PTransform<Records, PCollection<Loaded>> implements TypeNeeds.User {
  private final String path;
  private final boolean isFolder;
  private final FormatChoice format;
  private final WriteMode mode;
  private final ImmutableSet<Option> options;

  private enum Option {
    ALLOW_SHRINK,
    KEEP_KEY_COLUMNS,
    DEFUSE_FORMULAS
  }

  private Load(
      String path,
      boolean isFolder,
      FormatChoice format,
      WriteMode mode,
      ImmutableSet<Option> options) {
    this.path = path;
    this.isFolder = isFolder;
    this.format = format;
    this.mode = mode;
    this.options = options;
  }

  /** Writes one file, by default in the format of its extension. */
  public static Load file(String path) {
    return to(path, false);
  }

  /** Writes a folder of parts and {@code _manifest.json}, by default as Parquet. */
  public static Load folder(String path) {
    return to(path, true);
  }

  /** Writes a table, {@code name} or {@code schema.name}, which by default must not exist yet. */
  public static LoadTable table(Database database, String name) {
    return new LoadTable(database, name, new TableMode.Create());
  }

  /** Writes the given format. */
  public Load as(OutputFormat newFormat) {
    return with(new FormatChoice(newFormat, FormatChoice.Copying.NEVER));
  }

  /** Writes each record as the bytes that it was read as. No step may have changed the records. */
  public Load verbatim() {
    return with(new FormatChoice(null, FormatChoice.Copying.ALWAYS));
  }

  /**
   * Copies the records' own bytes where all inputs already have the header, separator and line ends
   * of the format.
   */
  public Load keepingBytesWhereAlike() {
    return with(new FormatChoice(format.asked(), FormatChoice.Copying.WHERE_ALIKE));
  }

  /** Whether to replace an existing file, or the files that a folder's manifest lists. */
  public Load withOverwrite(boolean replace) {
    return new Load(
        path, isFolder, format, replace ? WriteMode.OVERWRITE : WriteMode.KEEP, options);
  }

  /**
   * Adds to the folder, if there is one: the keys that the records have are replaced, and all
   * others stay. The records must be partitioned by the folder's key, and have its columns. The run
   * fails if a partition would keep less than half as many records as it has.
   */
  public Load replacingPartitions() {
    return new Load(path, isFolder, format, WriteMode.REPLACE_PARTITIONS, options);
  }

  /** Lets {@link #replacingPartitions} replace a partition by any number of records. */
  public Load allowingShrink() {
    return with(Option.ALLOW_SHRINK);
  }

  /**
   * Keeps the key columns in Parquet files, which else leave them to the names of their folders.
   */
  public Load keepingKeyColumns() {
    return with(Option.KEEP_KEY_COLUMNS);
  }

  /**
   * In delimited text, puts an apostrophe before each text that starts with {@code =}, {@code +},
   * {@code -} or {@code @}, lest a spreadsheet run what a stranger wrote.
   */
  public Load defusingFormulas() {
    return with(Option.DEFUSE_FORMULAS);
  }

  /**
   * Makes now the checks of the output that applying the transform will make.
   *
   * @param inputPaths the canonical paths of what the job reads
   * @throws RefusedException if the output is one of them, or exists and must be kept
   */
  public void check(Collection<String> inputPaths) {
    destination().check(inputPaths, null);
  }

  /**
   * Writes a folder that has a folder for each of a schema's record types, from the records of all
   * types.
   */
  public PTransform<Records, PCollection<Loaded>> byRecordType(FileSchema schema) {
    if (!isFolder || mode.adds()) {
      throw new RefusedException(
          "The file has several types of record. Write a folder, -o DIR/, or pick one with --record-type.");
    }
    return PTransform.compose(
        "Load.ByRecordType",
        (Records records) -> {
          TypeTables tables =
              TypeTables.of(schema, records.columns(), format.of(records, path, true));
          FolderDestination folder = folder();
          Scratch scratch = checkedScratch(folder, records, null);
          return new Run(records, scratch)
              .commit(
                  "Write parts",
                  tables,
                  (counts, written) -> {
                    List<Manifest.Entry> entries = folder.publish(tables, written, scratch);
                    return new Loaded(
                        counts,
                        entries.stream().mapToLong(Manifest.Entry::records).sum(),
                        0,
                        written.size(),
                        entries);
                  });
        });
  }

  @Override
  public TypeNeeds typeNeeds(TypeNeeds ofOutput) {
    return format.typeNeeds(path, isFolder);
  }

  @Override
  public PCollection<Loaded> expand(Records input) {
    if (mode.adds() && (!isFolder || input.partitionKeys().orElse(List.of()).isEmpty())) {
      throw new RefusedException(
          "Partitions can be replaced only in a folder, by records that are partitioned by key.");
    }
    OutputFormat chosen = format.of(input, path, isFolder);
    List<String> keysLeftOut = keysLeftOut(input, chosen);
    Records records = prepared(input, chosen, keysLeftOut);
    List<Source> sources = records.inputs().sources();
    Layout layout =
        new Layout(
            chosen,
            records.columns(),
            records.partitionKeys().orElse(null),
            keysLeftOut,
            DelimitedSource.usualMark(sources) != DecimalMark.POINT,
            records.inputs().provenance().inputs() > 1 || DelimitedSource.areMixed(sources));
    Destination destination = destination();
    Scratch scratch = checkedScratch(destination, records, layout);
    return new Run(records, scratch)
        .commit(
            "Write parts",
            destination.writer(layout),
            (counts, written) -> {
              List<Part> parts = Parts.flatten(written);
              Destination.Published published = destination.publish(written, layout, scratch);
              return new Loaded(
                  counts,
                  parts.stream().mapToLong(Part::records).sum(),
                  published.removed(),
                  written.stream().mapToLong(Parts::partitions).sum(),
                  published.partitions());
            });
  }

  /** A step after the partitioning may have changed a key's column, so then it stays. */
  private List<String> keysLeftOut(Records records, OutputFormat chosen) {
    if (!isFolder
        || !(chosen instanceof ParquetFormat)
        || !records.isJustShuffled()
        || options.contains(Option.KEEP_KEY_COLUMNS)
        || folder()
            .addedTo()
            .filter(manifest -> FolderFit.keysLeftOut(manifest).isEmpty())
            .isPresent()) {
      return List.of();
    }
    List<String> keys = records.partitionKeys().orElseThrow();
    if (keys.size() == records.columns().size()) {
      throw new RefusedException(
          "All columns are keys, so the files would have none. Pass --keep-key-columns.");
    }
    return keys;
  }

  private Records prepared(Records input, OutputFormat chosen, List<String> keysLeftOut) {
    Columns columns = input.columns();
    // After a step keys are their values as printed, which is what readers of the names expect.
    Records records =
        keysLeftOut.isEmpty()
            ? input
            : input.beforeShuffle(
                keysLeftOut.stream().map(key -> HiveFolders.lengthCheck(columns, key)).toList());
    if (options.contains(Option.DEFUSE_FORMULAS) && chosen instanceof DelimitedFormat) {
      records = records.then(Formulas.defusing(columns));
    }
    return records.then(
        chosen.preparation(records.columns(), DelimitedSource.usualMark(input.inputs().sources())));
  }

  private Scratch checkedScratch(
      Destination destination, Records records, @Nullable Layout layout) {
    String temporary = records.getPipeline().getOptions().getTempLocation();
    if (temporary != null
        && Locations.isWithin(Locations.canonical(temporary), Locations.canonical(path))) {
      throw new RefusedException("--tempLocation must lie outside the output " + path + ".");
    }
    destination.check(records.inputs().paths(), layout);
    Optional<FileTarget> rejects = records.inputs().rejectsFile();
    if (rejects.isPresent()
        && Locations.isWithin(rejects.get().path(), Locations.canonical(path))) {
      throw new RefusedException(
          "The rejects file "
              + rejects.get().name()
              + " must lie outside the output "
              + path
              + ".");
    }
    return destination.newScratch();
  }

  private Destination destination() {
    return isFolder
        ? folder()
        : new FileDestination(FileTarget.of(path, mode == WriteMode.OVERWRITE));
  }

  private FolderDestination folder() {
    return FolderDestination.of(
        path,
        mode.adds() && options.contains(Option.ALLOW_SHRINK) ? WriteMode.SHRINK_PARTITIONS : mode);
  }

  private static Load to(String path, boolean isFolder) {
    Secrets.refuseAsPath(path);
    return new Load(path, isFolder, FormatChoice.USUAL, WriteMode.KEEP, ImmutableSet.of());
  }

  private Load with(FormatChoice newFormat) {
    return new Load(path, isFolder, newFormat, mode, options);
  }

  private Load with(Option option) {
    return new Load(
        path, isFolder, format, mode, Sets.union(options, Set.of(option)).immutableCopy());
  }
}
