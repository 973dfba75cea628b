package io.widebeam.manifest;

import io.widebeam.fault.RefusedException;
import io.widebeam.format.Contents;
import io.widebeam.format.FileForm;
import io.widebeam.format.Listing;
import io.widebeam.schema.RecordTypes;
import io.widebeam.storage.Locations;
import io.widebeam.storage.StoredFile;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the files of folders that widebeam wrote, and what their manifests say of them. */
public final class ListedFiles {
  /** By folder. One that is not widebeam's has none. */
  private final Map<String, Optional<Manifest>> manifests = new HashMap<>();

  private final Map<String, Map<String, Manifest.Entry>> entriesByFile = new HashMap<>();

  /**
   * The files of a folder, in the order of their records.
   *
   * @param name the folder as the user would know it
   */
  public List<StoredFile> ofFolder(String name, String path) throws IOException {
    Volume volume = Volume.of(path);
    String file = locate(path, Manifest.FILE_NAME);
    Optional<Volume.Entry> before = volume.stat(file);
    Manifest manifest =
        (before.isPresent() ? Manifest.at(file) : Manifest.find(path))
            .orElseThrow(
                () ->
                    new RefusedException(
                        name
                            + " is a folder without "
                            + Manifest.FILE_NAME
                            + ". To read the files in it, use a glob such as '"
                            + name
                            + "/*.txt'."));
    checkOneTable(name, path, manifest);
    List<StoredFile> files = new ArrayList<>();
    for (Manifest.Entry partition : manifest.partitions()) {
      for (String part : partition.files()) {
        String place =
            manifest.pending() != null ? manifest.locate(path, part) : locate(path, part);
        files.add(
            new StoredFile(
                name + "/" + part,
                volume.stat(place).orElseThrow(() -> missing(name, part)),
                false,
                new Listing(
                    false,
                    files.isEmpty(),
                    partition.files().size() == 1 ? partition.records() : null,
                    manifest.contents(),
                    partition.key())));
      }
    }
    if (!volume.stat(file).equals(before)) {
      throw new RefusedException(
          name + " is being changed by another run. Run again when that has ended.");
    }
    if (files.isEmpty()) {
      throw new RefusedException(name + " holds no partitions, so there is nothing to read.");
    }
    return files;
  }

  /**
   * A file that is named by itself or by a glob. If it is a lake's, it still gets its key columns,
   * and delimited text is still read as its manifest says.
   */
  public StoredFile ofFile(String name, Volume.Entry entry) throws IOException {
    String folder = Locations.parent(entry.path());
    while (Locations.name(folder).contains("=") && manifestOf(folder).isEmpty()) {
      folder = Locations.parent(folder);
    }
    Optional<Manifest> manifest = manifestOf(folder);
    String file = entry.path().substring(Math.min(folder.length() + 1, entry.path().length()));
    if (manifest.isPresent()
        && (manifest.get().pending() != null || outerChange(folder).isPresent())
        && isPart(file)) {
      throw new RefusedException(
          name
              + " is in a folder that a run is changing, or was killed while it did. Give that folder as the input, which is read by its manifest.");
    }
    Contents contents = manifest.map(Manifest::contents).orElse(null);
    Manifest.Entry partition =
        contents == null
                || (contents.keysLeftOut().isEmpty()
                    && !(contents.form() instanceof FileForm.Delimited))
            ? null
            : entriesByFile.computeIfAbsent(folder, unused -> byFile(manifest.get())).get(file);
    return new StoredFile(
        name,
        entry,
        false,
        partition == null ? null : new Listing(true, true, null, contents, partition.key()));
  }

  /** The folder of a record type is changed by the commit of the one around it. */
  private String locate(String folder, String file) throws IOException {
    Optional<Manifest> outer = outerChange(folder);
    return outer.isPresent()
        ? outer.get().locate(Locations.parent(folder), Locations.name(folder) + "/" + file)
        : folder + "/" + file;
  }

  private static RefusedException missing(String folder, String part) {
    return new RefusedException(
        folder
            + "/"
            + part
            + " is in the folder's manifest, but is not there. If it was deleted on purpose, read the other files by a glob, such as '"
            + folder
            + "/"
            + part.replaceAll("[^/]+/", "*/").replaceFirst("part-\\d+", "part-*")
            + "'.");
  }

  /** The folder around those of record types has no columns of its own. */
  private void checkOneTable(String name, String path, Manifest manifest) {
    List<String> tables =
        manifest.partitions().stream()
            .filter(entry -> manifest.columns().isEmpty())
            .flatMap(entry -> Stream.ofNullable(entry.key().get(RecordTypes.NAME_COLUMN)))
            .toList();
    if (tables.stream()
            .map(table -> manifestOf(path + "/" + table).map(Manifest::columns))
            .distinct()
            .count()
        > 1) {
      throw new RefusedException(
          name
              + " has a folder for each type of record. Read one of those, such as "
              + name
              + "/"
              + tables.get(0)
              + "/.");
    }
  }

  private static boolean isPart(String file) {
    return Locations.name(file).startsWith("part-");
  }

  private Optional<Manifest> outerChange(String folder) {
    String own = Locations.name(folder) + "/" + Manifest.FILE_NAME;
    return manifestOf(Locations.parent(folder))
        .filter(outer -> outer.pending() != null && outer.pending().moves().containsKey(own));
  }

  private Optional<Manifest> manifestOf(String folder) {
    return manifests.computeIfAbsent(folder, ListedFiles::findOurs);
  }

  private static Optional<Manifest> findOurs(String folder) {
    try {
      return folder.endsWith(":/")
          ? Optional.empty()
          : Manifest.at(folder + "/" + Manifest.FILE_NAME);
    } catch (IOException | RefusedException ofSomeoneElse) {
      return Optional.empty();
    }
  }

  private static Map<String, Manifest.Entry> byFile(Manifest manifest) {
    Map<String, Manifest.Entry> entries = new HashMap<>();
    manifest.partitions().forEach(entry -> entry.files().forEach(file -> entries.put(file, entry)));
    return entries;
  }
}
