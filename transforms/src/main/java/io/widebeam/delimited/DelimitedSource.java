package io.widebeam.delimited;

import io.widebeam.batch.Batch;
import io.widebeam.encoding.TextEncoding;
import io.widebeam.format.BatchReader;
import io.widebeam.format.DecodingReader;
import io.widebeam.format.FileSource;
import io.widebeam.format.RawForm;
import io.widebeam.format.Segment;
import io.widebeam.format.Source;
import io.widebeam.framing.LineEnds;
import io.widebeam.framing.TextFile;
import io.widebeam.framing.Window;
import io.widebeam.schema.DecimalMark;
import io.widebeam.schema.Field;
import io.widebeam.schema.FileSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One delimited file. */
public final class DelimitedSource implements FileSource {

  private final Dialect dialect;
  private final List<Field> fields;
  private final int[] places;
  private final RawForm rawForm;

  /** A source of some fields, which come from {@code schema} unless that is null. */
  DelimitedSource(Dialect dialect, List<Field> fields, int[] places, @Nullable FileSchema schema) {
    TextFile file = dialect.file();
    this.dialect = dialect;
    this.fields = fields;
    this.places = places;
    this.rawForm =
        new RawForm(
            capacity -> new DelimitedDecoder(dialect, fields, places, capacity),
            dialect.form(schema),
            Dialect.layout(file.stored(), dialect.separator(), dialect.names()),
            file.extension(),
            com.google.common.primitives.Bytes.concat(
                TextFile.markFor(file.stored()),
                dialect.header(),
                missingLineEnd(dialect.header())),
            dialect.lineEnd(),
            file.encoding(),
            file.stored(),
            false,
            false);
  }

  /** Whether a source is a file in which a comma may be a decimal mark. */
  public static boolean hasDecimalCommas(Source source) {
    return source instanceof DelimitedSource file && file.dialect.hasDecimalCommas();
  }

  /** How the text of some sources is read as numbers, where nothing else says how. */
  public static DecimalMark usualMark(List<Source> sources) {
    return sources.stream().anyMatch(DelimitedSource::hasDecimalCommas)
        ? DecimalMark.UNAMBIGUOUS
        : DecimalMark.POINT;
  }

  /** Whether any source is a part of a folder whose records have come from several files. */
  public static boolean areMixed(List<Source> sources) {
    return sources.stream()
        .anyMatch(source -> source instanceof DelimitedSource file && file.dialect.isMixed());
  }

  @Override
  public boolean isResumable() {
    return dialect.file().isSeekable();
  }

  @Override
  public TextFile file() {
    return dialect.file();
  }

  @Override
  public long linesBefore() {
    return dialect.file().linesBefore();
  }

  @Override
  public List<Segment> split(int input, long segmentSize) {
    return dialect.file().split(input, segmentSize).stream()
        .map(segment -> segment.start() > dialect.file().start() ? segment.rough() : segment)
        .toList();
  }

  @Override
  public boolean guessesStarts() {
    return dialect.file().isSeekable();
  }

  @Override
  public long guessStart(Segment rough, boolean thorough) throws IOException {
    return new StartGuesser(dialect, rough).guess(thorough);
  }

  @Override
  public BatchReader open(Segment segment) throws IOException {
    return new DecodingReader(frame(segment), rawForm.decoders().create(capacity()));
  }

  @Override
  public BatchReader reopen(Segment segment, int[] columns) throws IOException {
    return new DecodingReader(
        frame(segment), new DelimitedDecoder(dialect, fields, places, capacity()).only(columns));
  }

  private BatchReader frame(Segment segment) throws IOException {
    return dialect.frame(
        new Window(dialect.file(), segment.start(), segment.end()),
        segment,
        capacity(),
        dialect.strayQuotes());
  }

  private int capacity() {
    return Batch.capacityFor(dialect.names().size());
  }

  @Override
  public Optional<RawForm> rawForm() {
    return Optional.of(rawForm);
  }

  private static byte[] missingLineEnd(byte[] header) {
    boolean missing =
        header.length > 0 && !new LineEnds(TextEncoding.UTF8).isLineEnd(header[header.length - 1]);
    return missing ? new byte[] {'\n'} : new byte[0];
  }
}
