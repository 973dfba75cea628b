package io.widebeam.load;

import io.widebeam.database.Database;
import io.widebeam.database.TableMode;
import io.widebeam.fault.RefusedException;
import io.widebeam.format.OutputFormat;
import io.widebeam.format.RawForm;
import io.widebeam.format.Source;
import io.widebeam.format.VerbatimFormat;
import io.widebeam.manifest.Manifest;
import io.widebeam.records.Records;
import io.widebeam.records.Run;
import io.widebeam.schema.FileSchema;
import io.widebeam.storage.FileTarget;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Scratch;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
 * <p><b>Failure.</b> Parts wait in a hidden folder beside the output until every record is
 * accounted for. A run that fails or is killed leaves what was there before, and a retried task or
 * commit changes nothing. Existing output is refused when the transform is applied, unless {@link
 * #withOverwrite} is set.
 */
public final class Load extends PTransform<Records, PCollection<Loaded>> {
  private final String path;
  private final boolean isFolder;
  private final FormatChoice format;
  private final WriteMode mode;

  /** Picks the format, once the records are known. */
  private interface FormatChoice extends Function<Records, OutputFormat>, Serializable {}

  private Load(String path, boolean isFolder, FormatChoice format, WriteMode mode) {
    this.path = path;
    this.isFolder = isFolder;
    this.format = format;
    this.mode = mode;
  }

  /** Writes one file, by default in the format of its extension. */
  public static Load file(String path) {
    return new Load(path, false, records -> OutputFormats.ofFile(path), WriteMode.KEEP);
  }

  /** Writes a folder of parts and {@code _manifest.json}, by default as Parquet. */
  public static Load folder(String path) {
    return new Load(path, true, records -> OutputFormats.PARQUET, WriteMode.KEEP);
  }

  /** Writes a table, {@code name} or {@code schema.name}, which by default must not exist yet. */
  public static LoadTable table(Database database, String name) {
    return new LoadTable(database, name, new TableMode.Create());
  }

  /** Writes the given format. */
  public Load as(OutputFormat newFormat) {
    return new Load(path, isFolder, records -> newFormat, mode);
  }

  /** Writes each record as the bytes that it was read as. No step may have changed the records. */
  public Load verbatim() {
    boolean joined = !isFolder;
    return new Load(path, isFolder, records -> new VerbatimFormat(rawForm(records), joined), mode);
  }

  /**
   * Copies the records' own bytes where all inputs already have the header, separator and line ends
   * of the format.
   */
  public Load keepingBytesWhereAlike() {
    FormatChoice asked = format;
    boolean joined = !isFolder;
    return new Load(
        path,
        isFolder,
        records -> {
          OutputFormat chosen = asked.apply(records);
          byte[] header = chosen.header(records.columns());
          boolean alike =
              records
                      .rawForm()
                      .filter(
                          form ->
                              form.layout().equals(chosen.layout(records.columns()))
                                  && form.extension().equals(chosen.extension()))
                      .isPresent()
                  && records.inputs().sources().stream()
                      .allMatch(
                          source -> Arrays.equals(source.rawForm().orElseThrow().header(), header));
          return alike ? new VerbatimFormat(rawForm(records), joined) : chosen;
        },
        mode);
  }

  /** Whether to replace an existing file, or a folder that has a manifest. */
  public Load withOverwrite(boolean replace) {
    return new Load(path, isFolder, format, replace ? WriteMode.OVERWRITE : WriteMode.KEEP);
  }

  /**
   * Adds to the folder, if there is one: the keys that the records have are replaced, and all
   * others stay. The records must be partitioned by the folder's key, and have its columns.
   */
  public Load replacingPartitions() {
    return new Load(path, isFolder, format, WriteMode.REPLACE_PARTITIONS);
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
    if (!isFolder || mode == WriteMode.REPLACE_PARTITIONS) {
      throw new RefusedException(
          "The file has several types of record. Write a folder, -o DIR/, or pick one with --record-type.");
    }
    return PTransform.compose(
        "Load.ByRecordType",
        (Records records) -> {
          TypeTables tables = TypeTables.of(schema, records.columns(), format.apply(records));
          FolderDestination folder = FolderDestination.of(path, mode);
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
                        written.size(),
                        entries);
                  });
        });
  }

  @Override
  public PCollection<Loaded> expand(Records input) {
    OutputFormat chosen = format.apply(input);
    Records records = input.then(chosen.preparation(input.columns()));
    if (mode == WriteMode.REPLACE_PARTITIONS
        && (!isFolder || records.partitionKeys().orElse(List.of()).isEmpty())) {
      throw new RefusedException(
          "Partitions can be replaced only in a folder, by records that are partitioned by key.");
    }
    Layout layout = new Layout(chosen, records.columns(), records.partitionKeys().orElse(null));
    Destination destination = destination();
    Scratch scratch = checkedScratch(destination, records, layout);
    return new Run(records, scratch)
        .commit(
            "Write parts",
            destination.writer(layout),
            (counts, written) -> {
              List<Part> parts = Parts.flatten(written);
              return new Loaded(
                  counts,
                  parts.stream().mapToLong(Part::records).sum(),
                  parts.size(),
                  destination.publish(written, layout, scratch));
            });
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
        ? FolderDestination.of(path, mode)
        : new FileDestination(FileTarget.of(path, mode == WriteMode.OVERWRITE));
  }

  private static RawForm rawForm(Records records) {
    return records
        .rawForm()
        .orElseThrow(
            () ->
                new RefusedException(
                    whyNotVerbatim(records.inputs().sources())
                        + " Choose an output format, as with --to."));
  }

  private static String whyNotVerbatim(List<Source> sources) {
    Function<Source, Optional<String>> layout = source -> source.rawForm().map(RawForm::layout);
    return sources.stream()
        .filter(source -> !layout.apply(source).equals(layout.apply(sources.get(0))))
        .findFirst()
        .map(
            other ->
                other.name()
                    + " has another header or separator than "
                    + sources.get(0).name()
                    + ", so their records cannot share a file as they are.")
        .orElse("These records cannot be written as they were read.");
  }
}
