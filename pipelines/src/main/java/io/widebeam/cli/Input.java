package io.widebeam.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.widebeam.delimited.DelimitedFormat;
import io.widebeam.delimited.DelimitedInput;
import io.widebeam.extract.Extract;
import io.widebeam.extract.FolderInput;
import io.widebeam.extract.InputFiles;
import io.widebeam.extract.Typing;
import io.widebeam.fault.RefusedException;
import io.widebeam.fixed.FixedLengthInput;
import io.widebeam.format.Contents;
import io.widebeam.format.FileForm;
import io.widebeam.format.InputFile;
import io.widebeam.format.InputFormat;
import io.widebeam.format.OutputFormat;
import io.widebeam.lines.LinesInput;
import io.widebeam.load.OutputFormats;
import io.widebeam.parquet.ParquetInput;
import io.widebeam.records.Rejects;
import io.widebeam.rules.Rules;
import io.widebeam.schema.FileSchema;
import io.widebeam.storage.Documents;
import io.widebeam.storage.Locations;
import io.widebeam.storage.StoredFile;
import io.widebeam.transform.Transform;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;

/** A command's input files, and the format that its flags and their names call for. */
final class Input {
  private static final Set<String> LINE_EXTENSIONS = Set.of(".txt", ".log", ".jsonl", ".ndjson");

  private final InputOptions options;
  private final JobCommand command;
  private final Optional<FileSchema> schema;
  private final Optional<Rejects> rejects;
  private final Rules rules;
  private final List<StoredFile> files;

  /** How the files are written, if the manifests of their folders say so. */
  private final Optional<FileForm> listed;

  private final Set<String> toldNotes = new HashSet<>();
  private boolean takesAllRecordTypes;

  Input(InputOptions options, JobCommand command, boolean overwrite) {
    this.options = options;
    this.command = command;
    this.schema = options.schema();
    this.rejects = options.rejects(overwrite);
    this.rules =
        options.rulesPath == null
            ? Rules.NONE
            : Rules.parse(Documents.read(options.rulesPath), options.rulesPath);
    this.files = InputFiles.find(options.patterns);
    DelimitedInput flags = options.delimited(Optional.empty());
    this.listed =
        files.stream().anyMatch(flags::overrules)
            ? Optional.empty()
            : FolderInput.contentsOf(files).map(Contents::form);
    rejects.ifPresent(bad -> requireNonNull(bad.file()).check(paths()));
  }

  /** The canonical paths of all that is read. */
  Set<String> paths() {
    return Stream.concat(
            files.stream().map(StoredFile::path), documents().map(Locations::canonical))
        .collect(Collectors.toSet());
  }

  Optional<FileSchema> schema() {
    return schema;
  }

  boolean isDelimited() {
    return format() instanceof DelimitedInput
        || (format() instanceof FolderInput && isListedAs(FileForm.Delimited.class));
  }

  /** Whether values are read by a schema, be it one that a folder has kept. */
  boolean hasSchema() {
    return schema.or(() -> listed.map(FileForm::schema)).isPresent();
  }

  /** Whether a path names a file of the inputs' own kind. */
  boolean hasExtensionOf(String path) {
    return !OutputOptions.isFolder(path)
        && files.get(0).extension().equals(Locations.extension(path));
  }

  /** Whether the input has several types of record, of which none is picked. */
  boolean hasAllRecordTypes() {
    return options.recordType == null && schema.map(FileSchema::recordTypes).isPresent();
  }

  /** Says that the command can handle that. */
  void takeAllRecordTypes() {
    takesAllRecordTypes = true;
  }

  List<InputFile> firstFile() {
    return List.of(files.get(0));
  }

  InputFormat.Binding bindFirstFile() {
    takeAllRecordTypes();
    return format().bind(firstFile(), this::note);
  }

  Rules rules() {
    return rules;
  }

  Transform transform() {
    return Transform.with(rules);
  }

  /** The first file's name without its extensions. */
  String stem() {
    return Locations.name(files.get(0).name())
        .replaceFirst("(?i)\\.(gz|zst|bz2)$", "")
        .replaceFirst("\\.[^.]*$", "")
        .replace('.', '_');
  }

  /** The format in which records that have been changed come closest to the input. */
  OutputFormat nearestFormat() {
    return isParquet()
        ? OutputFormats.PARQUET
        : files.get(0).extension().equals(".tsv") ? DelimitedFormat.TSV : DelimitedFormat.CSV;
  }

  boolean isParquet() {
    return files.stream().anyMatch(file -> file.extension().equals(".parquet"));
  }

  /** Whether the files are plain lines, to a command that does not need columns. */
  boolean isPlainLines() {
    return schema.isEmpty()
        && listed.isEmpty()
        && options.rulesPath == null
        && !options.saysDelimited()
        && files.stream()
            .allMatch(
                file ->
                    LINE_EXTENSIONS.contains(file.extension())
                        || file.name().matches(".*\\.log\\.[^/]*"));
  }

  LinesInput lines() {
    return new LinesInput(options.layout.encoding(), requireNonNullElse(options.skipLines, 0));
  }

  /** The records, with the types that some transforms need of them. */
  Typing typing(PTransform<?, ?>... chain) {
    return Typing.of(extract(format()), chain).withAllText(options.allText);
  }

  InputFormat.Binding bind(InputFormat format) {
    return format.bind(List.copyOf(files), this::note);
  }

  private boolean isListedAs(Class<? extends FileForm> form) {
    return listed.filter(form::isInstance).isPresent();
  }

  private Stream<String> documents() {
    return Stream.concat(
        Stream.ofNullable(options.schemaPath), Stream.ofNullable(options.rulesPath));
  }

  InputFormat format() {
    boolean isOverruled =
        schema.isPresent()
            || (isListedAs(FileForm.Lines.class) && options.saysDelimited())
            || (isListedAs(FileForm.Delimited.class) && options.allText);
    if (listed.isPresent() && !isOverruled) {
      return new FolderInput();
    }
    if (isParquet()) {
      if (schema.isPresent()
          || !files.stream().allMatch(file -> file.extension().equals(".parquet"))) {
        throw new RefusedException(
            "Parquet files have their own columns, so they take no --schema and cannot be mixed with other inputs.");
      }
      return new ParquetInput();
    }
    if (schema.isPresent() && schema.get().isFixedLength()) {
      if (options.delimiter != null) {
        throw new RefusedException(
            "--delimiter does not apply, since the schema describes a fixed-length file.");
      }
      if (hasAllRecordTypes() && !takesAllRecordTypes) {
        throw new RefusedException(
            "The file has several types of record. Pick one with --record-type, or convert them all to a folder.");
      }
      return new FixedLengthInput(schema.get(), options.recordType);
    }
    for (StoredFile file : files) {
      if (options.layout.framing != null
          || options.recordType != null
          || (file.extension().equals(".flf") && options.delimiter == null)) {
        throw new RefusedException(
            file.name()
                + " is a fixed-length file, and needs a --schema with offsets and lengths.");
      }
      if (file.extension().matches("\\.(jsonl?|ndjson|xlsx?|zip)")) {
        throw new RefusedException(
            file.name()
                + " cannot be read as records: the inputs are fixed-length, delimited and Parquet files.");
      }
    }
    return options.delimited(schema);
  }

  Extract extract(InputFormat format) {
    Extract extract =
        Extract.format(format)
            .fromFiles(files)
            .withSegmentSize(command.segmentSize)
            .withNotesTo(this::note);
    for (String path : documents().toList()) {
      extract = extract.protecting(path);
    }
    return rejects.map(extract::withRejects).orElse(extract);
  }

  /** Each run looks at the files anew, and a thousand files may all have a title. */
  void note(String text) {
    if (toldNotes.size() < 20 && toldNotes.add(text)) {
      command.terminal().note(text);
    }
  }
}
