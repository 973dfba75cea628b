package io.widebeam.load;

import com.google.common.io.CountingOutputStream;
import io.widebeam.batch.Batch;
import io.widebeam.batch.Partition;
import io.widebeam.format.BatchWriter;
import io.widebeam.storage.BlockOutputStream;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.Volume;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/** A {@link Part} that is being written. */
final class PartFile implements Closeable {

  private final Layout layout;
  private final String path;
  private final OutputStream file;
  private final int headerSize;
  private final CRC32C checksum = new CRC32C();
  private final CountingOutputStream body;
  private final BatchWriter writer;
  private long records;

  PartFile(Layout layout, Scratch scratch) throws IOException {
    this.layout = layout;
    path = scratch.newPath();
    file = new BlockOutputStream(scratch.volume().create(path));
    byte[] header = layout.header();
    headerSize = header.length;
    file.write(header);
    body = new CountingOutputStream(new CheckedOutputStream(file, checksum));
    writer = layout.format().open(layout.columns(), body);
  }

  void write(Batch batch) throws IOException {
    writer.write(batch);
    records += batch.size();
  }

  Part finish(@Nullable Partition partition) throws IOException {
    byte[] index = writer.finish();
    Part part =
        new Part(
            partition,
            new Volume.Range(path, headerSize, body.getCount()),
            records,
            checksum.getValue(),
            index);
    file.write(layout.footer(List.of(part)));
    return part;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
