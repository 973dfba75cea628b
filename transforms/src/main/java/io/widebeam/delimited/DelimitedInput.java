package io.widebeam.delimited;

import static io.widebeam.fault.Wording.quote;
import static java.util.stream.Collectors.joining;

import io.widebeam.encoding.TextEncoding;
import io.widebeam.fault.RefusedException;
import io.widebeam.fault.Wording;
import io.widebeam.format.Contents;
import io.widebeam.format.FileForm;
import io.widebeam.format.InputFile;
import io.widebeam.format.InputFormat;
import io.widebeam.format.Listing;
import io.widebeam.format.Source;
import io.widebeam.format.TimestampZones;
import io.widebeam.schema.Column;
import io.widebeam.schema.ColumnNames;
import io.widebeam.schema.Columns;
import io.widebeam.schema.Field;
import io.widebeam.schema.FileSchema;
import io.widebeam.schema.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Delimited files. Each file's separator and header are found on their own, and columns are matched
 * by name.
 *
 * @param schema the columns and their types; null to read every column as it is written
 * @param separator null to find it: a comma, semicolon, tab or bar
 * @param header whether the first record names the columns
 * @param skipLines how many lines stand before that record; null to pass over a title if there is
 *     one
 * @param encoding null for UTF-8
 */
public record DelimitedInput(
    @Nullable FileSchema schema,
    @Nullable Character separator,
    boolean header,
    @Nullable Integer skipLines,
    @Nullable String encoding)
    implements InputFormat {
  /** UTF-8 with a header, and every column as text. */
  public static final DelimitedInput TEXT = new DelimitedInput(null, null, true, null, null);

  public DelimitedInput {
    if (separator != null && (separator > 127 || "\"\r\n".indexOf(separator) >= 0)) {
      throw new RefusedException(
          "The separator (--delimiter) must be one ASCII character other than a quote or a line end.");
    }
    if (schema != null && schema.isFixedLength()) {
      throw new RefusedException(
          "The schema "
              + quote(schema.name())
              + " has offsets, so it does not describe a delimited file.");
    }
  }

  /** Reads the columns of a schema, with its encoding and {@code skip_lines}. */
  public static DelimitedInput of(FileSchema schema) {
    return new DelimitedInput(
        schema,
        null,
        true,
        schema.skipLines() > 0 ? schema.skipLines() : null,
        schema.encoding().equals("UTF-8") ? null : schema.encoding());
  }

  public DelimitedInput withSeparator(char newSeparator) {
    return new DelimitedInput(schema, newSeparator, header, skipLines, encoding);
  }

  /** Columns are then a schema's in order, or {@code column_1}, {@code column_2} and so on. */
  public DelimitedInput withoutHeader() {
    return new DelimitedInput(schema, separator, false, skipLines, encoding);
  }

  public DelimitedInput withSkipLines(int lines) {
    return new DelimitedInput(schema, separator, header, lines, encoding);
  }

  public DelimitedInput withEncoding(String charset) {
    return new DelimitedInput(schema, separator, header, skipLines, charset);
  }

  /** Whether a folder's part is named by itself, and these options contradict its manifest. */
  public boolean overrules(InputFile file) {
    Listing listing = file.listing();
    FileForm.Delimited form = Dialect.listedFormOf(file).orElse(null);
    return listing != null
        && listing.isNamed()
        && form != null
        && ((separator != null && separator != form.separator())
            || (!header && form.header())
            || (skipLines != null && skipLines > 0)
            || (encoding != null
                && !TextEncoding.named(encoding).toString().equals(form.encoding())));
  }

  @Override
  public Binding bind(List<InputFile> files, Consumer<String> notes) {
    List<Dialect> all = InputFormat.lookAtEach(files, new DialectFinder(this, notes)::find);
    List<Dialect> dialects = all.stream().filter(dialect -> !dialect.names().isEmpty()).toList();
    if (dialects.isEmpty() && schema == null) {
      throw new RefusedException(
          files.get(0).name()
              + " is empty, so its columns are not known. Name them with --schema.");
    }
    return bind(
        dialects,
        schema != null
            ? schema
            : plainSchema(
                new Columns(dialects.get(0).names().stream().map(Column::untyped).toList())),
        notes);
  }

  /** Reads the files of folders as what their manifests say that they hold. */
  public static Binding bind(List<InputFile> files, Contents contents) {
    FileSchema schema = contents.form().schema();
    DelimitedInput format = schema == null ? TEXT : of(schema);
    return format.bind(
        InputFormat.lookAtEach(files, new DialectFinder(TEXT, note -> {})::find).stream()
            .filter(dialect -> !dialect.names().isEmpty())
            .toList(),
        schema != null ? schema : plainSchema(contents.columns()),
        note -> {});
  }

  private Binding bind(List<Dialect> dialects, FileSchema wanted, Consumer<String> notes) {
    FileSchema settled =
        TimestampZones.settle(wanted, trial -> sources(dialects, trial, note -> {}));
    return new Binding(settled.columns(), sources(dialects, settled, notes));
  }

  private List<Source> sources(List<Dialect> dialects, FileSchema wanted, Consumer<String> notes) {
    return dialects.stream()
        .<Source>map(
            dialect ->
                new DelimitedSource(
                    dialect,
                    wanted.fields(),
                    places(dialect, wanted.columns().names(), notes),
                    schema))
        .toList();
  }

  /** Where each wanted column is in a file's records. */
  private int[] places(Dialect dialect, List<String> wanted, Consumer<String> notes) {
    List<String> names = dialect.names();
    String file = dialect.file().name();
    if (dialect.header().length == 0) {
      if (names.size() != wanted.size()) {
        throw new RefusedException(
            file
                + " has "
                + Wording.count(names.size(), "column")
                + ", where "
                + wanted.size()
                + " were expected.");
      }
      return IntStream.range(0, names.size()).toArray();
    }
    int[] places = new ColumnNames(names, file).placesOf(wanted);
    if (places.length < names.size()) {
      List<String> others = new ArrayList<>(names);
      others.removeAll(IntStream.of(places).mapToObj(names::get).collect(Collectors.toSet()));
      if (schema == null) {
        throw new RefusedException(
            file + " has the column " + quote(others.get(0)) + ", which the first input lacks.");
      }
      notes.accept(
          file
              + ": the schema leaves out "
              + others.stream().map(Wording::quote).collect(joining(", "))
              + ".");
    }
    return places;
  }

  private static FileSchema plainSchema(Columns columns) {
    return FileSchema.of(
        "text",
        columns.list().stream().map(column -> new Field(column, Notation.PLAIN, null)).toList());
  }
}
