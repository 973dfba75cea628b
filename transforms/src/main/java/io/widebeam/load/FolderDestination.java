package io.widebeam.load;

import com.google.common.primitives.Bytes;
import io.widebeam.batch.Partition;
import io.widebeam.fault.RefusedException;
import io.widebeam.fault.RunFailedException;
import io.widebeam.fault.Wording;
import io.widebeam.manifest.Manifest;
import io.widebeam.records.Scan;
import io.widebeam.schema.RecordTypes;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of parts, whose commit point is its manifest.
 *
 * @param name the path as the user gave it
 * @param runId the same for every attempt of the commit
 */
record FolderDestination(
    String name, String path, WriteMode mode, FolderSwitch change, String runId)
    implements Destination {
  static FolderDestination of(String name, WriteMode mode) {
    String path = Locations.canonical(name);
    return new FolderDestination(
        name, path, mode, FolderSwitch.of(path), UUID.randomUUID().toString());
  }

  @Override
  public void check(Collection<String> inputPaths, @Nullable Layout layout) {
    for (String input : inputPaths) {
      if (Locations.isWithin(input, path)) {
        throw new RefusedException(
            "The output " + name + " holds the input " + input + ". Choose another output.");
      }
    }
    try {
      change.recover();
      Optional<String> obstacle = obstacle(layout);
      if (obstacle.isPresent()) {
        throw new RefusedException(obstacle.get());
      }
    } catch (IOException e) {
      throw new RefusedException("Cannot write " + Wording.reason(e) + ".", e);
    }
  }

  @Override
  public Scratch newScratch() {
    return change.newScratch();
  }

  @Override
  public Scan<Parts> writer(Layout layout) {
    return new PartWriter(layout, false);
  }

  @Override
  public List<Manifest.Entry> publish(List<Parts> written, Layout layout, Scratch scratch)
      throws IOException {
    List<Part> parts = Parts.flatten(written);
    change.recover();
    Optional<Manifest> existing = Manifest.find(path);
    boolean adding = mode == WriteMode.REPLACE_PARTITIONS;
    boolean done = existing.map(Manifest::runId).equals(Optional.of(runId));
    FolderPlan plan =
        new FolderPlan(
            layout.partitionKeys() == null ? orStandIn(parts, layout, scratch, done) : parts,
            adding ? existing.map(Manifest::partitions).orElse(List.of()) : List.of(),
            change.nameSuffix(runId) + layout.format().extension());
    if (!done) {
      if (layout.partitionKeys() != null) {
        Partition.checkCount(plan.all.size());
      }
      switchTo(plan.files, manifest(layout, plan), layout, scratch);
    }
    return plan.written;
  }

  /**
   * Publishes each table as a folder with its own manifest. The outer manifest lists all their
   * files.
   */
  List<Manifest.Entry> publish(TypeTables tables, List<TypeTables.Written> written, Scratch scratch)
      throws IOException {
    change.recover();
    boolean done = Manifest.find(path).map(Manifest::runId).equals(Optional.of(runId));
    Map<String, String> files = new LinkedHashMap<>();
    List<Manifest.Entry> entries = new ArrayList<>();
    for (String table : tables.names()) {
      Layout layout = tables.layouts().get(entries.size());
      List<Part> parts =
          written.stream().flatMap(task -> Stream.ofNullable(task.parts().get(table))).toList();
      FolderPlan plan =
          new FolderPlan(
              orStandIn(parts, layout, scratch, done),
              List.of(),
              change.nameSuffix(runId) + layout.format().extension());
      plan.files.forEach((file, staged) -> files.put(table + "/" + file, staged));
      if (!done) {
        String staged = scratch.newPath();
        scratch.volume().write(staged, manifest(layout, plan).toJson());
        files.put(table + "/" + Manifest.FILE_NAME, staged);
      }
      entries.add(
          new Manifest.Entry(
              entries.size(),
              Map.of(RecordTypes.NAME_COLUMN, table),
              parts.stream().mapToLong(Part::records).sum(),
              plan.files.keySet().stream().map(file -> table + "/" + file).toList()));
    }
    if (!done) {
      switchTo(files, new Manifest(runId, List.of(), "", entries), null, scratch);
    }
    return entries;
  }

  /** One file without records if there are no parts, so that readers still find the columns. */
  private static List<Part> orStandIn(
      List<Part> parts, Layout layout, Scratch scratch, boolean done) throws IOException {
    if (!parts.isEmpty()) {
      return parts;
    }
    String path = scratch.newPath();
    if (!done) {
      scratch.verify();
      scratch.volume().write(path, Bytes.concat(layout.header(), layout.footer(List.of())));
    }
    return List.of(new Part(null, new Volume.Range(path, 0, 0), 0, 0, new byte[0]));
  }

  private Manifest manifest(Layout layout, FolderPlan plan) {
    return new Manifest(
        runId, layout.describeColumns(), layout.format().layout(layout.columns()), plan.all);
  }

  private void switchTo(
      Map<String, String> files, Manifest manifest, @Nullable Layout layout, Scratch scratch)
      throws IOException {
    scratch.verify();
    Optional<String> obstacle = obstacle(layout);
    if (obstacle.isPresent()) {
      throw new RunFailedException(obstacle.get());
    }
    change.publish(files, manifest, mode == WriteMode.REPLACE_PARTITIONS, scratch);
  }

  /** Why the folder must not be written. */
  private Optional<String> obstacle(@Nullable Layout layout) throws IOException {
    Optional<Volume.Entry> existing = Volume.of(path).stat(path);
    if (existing.isPresent() && !existing.get().isFolder()) {
      return Optional.of(name + " is a file, where a folder was asked for.");
    }
    Optional<Manifest> manifest = Manifest.find(path);
    if (manifest.isEmpty()) {
      return change.holdsForeignFiles()
          ? Optional.of(
              name
                  + " holds files that widebeam did not write, so not even --overwrite replaces it. Choose another folder, or empty this one.")
          : Optional.empty();
    }
    return switch (mode) {
      case KEEP -> Optional.of(name + " already exists. Pass --overwrite to replace it.");
      case OVERWRITE -> Optional.empty();
      case REPLACE_PARTITIONS ->
          Optional.ofNullable(layout)
              .flatMap(ours -> mismatch(manifest.get(), ours))
              .map(
                  difference ->
                      "The new partitions do not fit those in "
                          + name
                          + ": "
                          + difference
                          + ". To start afresh, pass --overwrite instead.");
    };
  }

  private static Optional<String> mismatch(Manifest manifest, Layout layout) {
    if (manifest.partitions().isEmpty()) {
      return Optional.empty();
    }
    List<String> keys = List.copyOf(manifest.partitions().get(0).key().keySet());
    if (!keys.equals(layout.partitionKeys())) {
      return Optional.of("their key is " + layout.partitionKeys() + ", and not " + keys);
    }
    if (manifest.files().stream().anyMatch(file -> file.endsWith(".parquet")) != layout.isParquet()
        || manifest.files().stream()
            .anyMatch(
                file -> file.endsWith(".jsonl") != layout.format().extension().equals(".jsonl"))) {
      return Optional.of("their format differs");
    }
    if (!manifest.layout().equalsIgnoreCase(layout.format().layout(layout.columns()))) {
      return Optional.of("their header, separator or encoding differs");
    }
    Set<String> ours = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> theirs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    ours.addAll(layout.describeColumns());
    theirs.addAll(manifest.columns());
    return theirs.isEmpty() || ours.equals(theirs)
        ? Optional.empty()
        : Optional.of(
            "they have the columns "
                + com.google.common.collect.Sets.difference(ours, theirs)
                + " in place of "
                + com.google.common.collect.Sets.difference(theirs, ours)
                + " (a schema keeps types the same)");
  }
}
