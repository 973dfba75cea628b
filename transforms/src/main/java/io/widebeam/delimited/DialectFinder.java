package io.widebeam.delimited;

import static io.widebeam.fault.Wording.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import io.widebeam.batch.Origin;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.fault.RefusedException;
import io.widebeam.fault.Wording;
import io.widebeam.format.DamagedInputException;
import io.widebeam.format.FileForm;
import io.widebeam.format.InputFile;
import io.widebeam.framing.TextFile;
import io.widebeam.schema.ColumnNames;
import io.widebeam.schema.Columns;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Learns a file's separator and header from its first rows, and says what it has assumed. */
record DialectFinder(DelimitedInput options, Consumer<String> notes) {
  private static final String SEPARATORS = ",;\t|";
  private static final Pattern EXCEL_HINT =
      Pattern.compile("(?i)\"?sep=([ -~\t])\"?[\r\n].*", Pattern.DOTALL);

  Dialect find(InputFile input) throws IOException {
    Optional<FileForm.Delimited> listed = Dialect.listedFormOf(input);
    if (listed.isEmpty() || options.overrules(input)) {
      return search(input.unlisted());
    }
    FileForm.Delimited form = listed.get();

    Dialect found =
        new DialectFinder(
                new DelimitedInput(null, form.separator(), form.header(), 0, form.encoding()),
                note -> {})
            .search(input);
    List<String> names = input.contents().orElseThrow().columns().names();
    return form.schema() == null && (!form.header() || standFor(found.names(), names))
        ? new Dialect(found.file(), form.separator(), names, found.header())
        : found;
  }

  /** A header does not keep every name as it is, and someone may have saved the file anew. */
  private static boolean standFor(List<String> found, List<String> names) {
    return found.size() == names.size()
        && IntStream.range(0, names.size())
            .allMatch(
                i -> ColumnNames.loosen(found.get(i)).startsWith(ColumnNames.loosen(names.get(i))));
  }

  private Dialect search(InputFile input) throws IOException {
    TextEncoding encoding = TextEncoding.named(requireNonNullElse(options.encoding(), "UTF-8"));
    boolean scannable =
        encoding.isUtf8() || (encoding.isSingleByte() && encoding.isAsciiCompatible());
    TextFile file =
        TextFile.of(input, encoding, !scannable)
            .skippingLines(requireNonNullElse(options.skipLines(), 0));
    String separators = options.separator() != null ? options.separator().toString() : SEPARATORS;
    byte[] hintLine = {};
    try (InputStream in = file.open(file.start())) {
      Matcher hint = EXCEL_HINT.matcher(new String(in.readNBytes(8), ISO_8859_1));
      if (hint.matches()) {
        separators = options.separator() != null ? separators : hint.group(1);
        TextFile rest = file.skippingLines(1);
        hintLine = rest.preamble(file.start());
        file = rest;
      }
    }

    Sample sample = bestSample(file, separators);
    if (sample.rows().isEmpty()) {
      return new Dialect(file, sample.separator(), List.of(), new byte[0]);
    }
    Sample.Row first = sample.rows().get(sample.header());
    if (first.width() > Columns.MAX_COLUMNS) {
      throw new RefusedException(
          file.name()
              + " has "
              + Wording.count(first.width(), "column")
              + ", and the limit is 10,000.");
    }
    if (!options.header()) {
      return new Dialect(
          file,
          sample.separator(),
          IntStream.range(0, first.width()).mapToObj(DialectFinder::nameAt).toList(),
          new byte[0]);
    }
    if (first.flaw() != null || first.cells().contains(null)) {
      throw new DamagedInputException(
          Origin.of(0, first.line()),
          first.flaw() != null ? first.flaw().reason() : file.stored().invalidBytes());
    }
    if (sample.hasDoubtfulTitle()) {
      throw new RefusedException(
          file.name()
              + ": the first row could be a title or the header. Pass --skip-lines 1 for a title, or --skip-lines 0 for the header.");
    }
    if (sample.header() > 0) {
      notes.accept(
          file.name()
              + ": line "
              + first.line()
              + " is taken as the header, and what is above it as a title. To say otherwise, pass --skip-lines N.");
    }
    return new Dialect(
        first.rest(),
        sample.separator(),
        names(first, file),
        Bytes.concat(hintLine, first.bytes()));
  }

  private Sample bestSample(TextFile file, String separators) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      samples.add(
          Sample.take(file, separators.charAt(i), options.header() && options.skipLines() == null));
    }
    char usual = file.extension().equals(".tsv") ? '\t' : ',';
    Comparator<Sample> better =
        Comparator.comparingLong(Sample::fit)
            // A separator that is in the names, or in every row's numbers, is the less likely one.
            .thenComparing(sample -> sample.fit() > 0 && sample.separator() == '\t')
            .thenComparing(
                sample -> sample.fit() > 0 && sample.separator() == ';' && !options.header())
            .thenComparingInt(sample -> sample.fit() > 0 ? sample.width() : 0);
    samples.sort(better.reversed().thenComparing(sample -> sample.separator() != usual));
    Sample best = samples.get(0);
    if (samples.size() > 1 && best.fit() > 0 && samples.get(1).fit() == best.fit()) {
      String both =
          quote(String.valueOf(best.separator()))
              + " and "
              + quote(String.valueOf(samples.get(1).separator()));
      if (better.compare(best, samples.get(1)) == 0) {
        throw new RefusedException(
            file.name() + ": both " + both + " could be the separator. Name it with --delimiter.");
      }
      notes.accept(
          file.name()
              + ": both "
              + both
              + " could be the separator, and the first is taken. To say otherwise, pass --delimiter.");
    }
    return best;
  }

  private List<String> names(Sample.Row header, TextFile file) {
    Set<String> names = new LinkedHashSet<>();
    for (String cell : header.cells()) {
      String written = requireNonNull(cell).isBlank() ? nameAt(names.size()) : cell.strip();
      String name = written;
      for (int number = 2; !names.add(name); number++) {
        name = written + "_" + number;
      }
      if (!name.equals(written)) {
        notes.accept(
            file.name()
                + ": two columns are named "
                + quote(written)
                + ", so the later one is called "
                + quote(name)
                + ".");
      }
    }
    return List.copyOf(names);
  }

  private static String nameAt(int index) {
    return "column_" + (index + 1);
  }
}
