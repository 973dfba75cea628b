package io.widebeam.load;

import com.google.common.hash.Hashing;
import io.widebeam.manifest.Manifest;
import io.widebeam.records.Scan;
import io.widebeam.storage.FileTarget;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Relay;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file: the parts' bodies are joined in scratch, and the result is renamed into place. */
record FileDestination(FileTarget target) implements Destination {
  @Override
  public void check(Collection<String> inputPaths, @Nullable Layout layout) {
    target.check(inputPaths);
  }

  @Override
  public Scratch newScratch() {
    return Scratch.beside(target.path());
  }

  @Override
  public Scan<Parts> writer(Layout layout) {
    return new PartWriter(layout, isRelayed(layout));
  }

  @Override
  public List<Manifest.Entry> publish(List<Parts> written, Layout layout, Scratch scratch)
      throws IOException {
    List<Part> parts = Parts.of(written);
    byte[] header = layout.header();
    byte[] footer = layout.footer(parts);
    String attempted = scratch.path("publishing");
    boolean mayBeDone = !scratch.isThere() || scratch.volume().exists(attempted);
    if (mayBeDone && isPublished(header, parts, footer)) {
      return List.of();
    }
    scratch.verify();
    List<Volume.Range> bodies = parts.stream().map(Part::body).toList();
    String staged;
    if (isRelayed(layout)) {
      staged = new Relay(scratch).finish(written.size(), header, bodies, footer);
    } else if (parts.size() == 1) {
      staged = parts.get(0).path();
    } else {
      staged = scratch.newPath();
      scratch.volume().join(staged, header, bodies, footer);
    }
    scratch.volume().write(attempted, new byte[0]);
    target.publish(staged);
    return List.of();
  }

  /** Only a local file can be appended to, and partitions must each be a part. */
  private boolean isRelayed(Layout layout) {
    return !Locations.hasScheme(target.path()) && layout.partitionKeys() == null;
  }

  /** A plain file has no room for a run id, so a repeated commit knows it by its content. */
  private boolean isPublished(byte[] header, List<Part> parts, byte[] footer) throws IOException {
    if (!target.volume().exists(target.path())) {
      return false;
    }
    long offset = header.length;
    for (Part part : parts) {
      Volume.Range place = new Volume.Range(target.path(), offset, part.body().length());
      if (place.bytes().hash(Hashing.crc32c()).padToLong() != part.checksum()) {
        return false;
      }
      offset += part.body().length();
    }
    return Arrays.equals(new Volume.Range(target.path(), 0, header.length).bytes().read(), header)
        && Arrays.equals(
            new Volume.Range(target.path(), offset, footer.length + 1L).bytes().read(), footer);
  }
}
