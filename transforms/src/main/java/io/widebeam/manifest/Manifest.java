package io.widebeam.manifest;

import static io.widebeam.fault.Wording.quote;
import static java.util.stream.Collectors.joining;

import io.widebeam.document.JsonObject;
import io.widebeam.fault.RefusedException;
import io.widebeam.format.Contents;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The list of a folder's files. Replacing it is what changes the folder, and whatever it does not
 * list is not part of the output.
 *
 * @param version the format version, which a folder keeps when it is added to
 * @param runId the run that wrote it, by which a repeated commit knows that it is done
 * @param columns the files' columns, which partitions that are added must have too
 * @param layout for text, the encoding, separator and order of columns, which they must share too
 * @param contents how to read the files; null if that is not known
 * @param partitions in the order of their ids
 * @param recordsRemoved how many records the partitions had that the run has replaced
 * @param pending null once all files are in their places
 */
public record Manifest(
    int version,
    String runId,
    List<String> columns,
    String layout,
    @Nullable Contents contents,
    List<Entry> partitions,
    long recordsRemoved,
    @Nullable Pending pending)
    implements Serializable {
  public static final String FILE_NAME = "_manifest.json";
  public static final int FORMAT_VERSION = 2;

  /**
   * One partition of the folder.
   *
   * @param key the text of each key column, in order; empty unless partitioned by key
   * @param files paths relative to the folder, in the order of their records
   */
  public record Entry(long id, Map<String, @Nullable String> key, long records, List<String> files)
      implements Serializable {
    /** What messages call it: its key, else its file. */
    public String label() {
      return key.isEmpty()
          ? files.get(0)
          : key.entrySet().stream()
              .map(
                  column ->
                      column.getKey()
                          + "="
                          + (column.getValue() == null ? "null" : quote(column.getValue())))
              .collect(joining(", "));
    }
  }

  /**
   * What is still to be done for a change that has been committed. Paths are relative to the
   * folder.
   *
   * @param folder where the new files are held
   * @param moves by each new file's place, the held file that is to be moved there
   * @param linked whether each held file has a second name, which lasts until all is done
   * @param removals the files that are no longer listed
   * @param witnesses by a new file, the old file or folder that shows whether its partition is
   *     still there
   */
  public record Pending(
      String folder,
      Map<String, String> moves,
      boolean linked,
      List<String> removals,
      Map<String, String> witnesses)
      implements Serializable {
    static final String LINK = ".link";

    /** The name under which a file is found until it has been moved, or longer if it is linked. */
    String heldAs(String file) {
      String held = moves.get(file);
      return held == null ? file : linked ? held + LINK : held;
    }

    /** Whether the user has deleted the partition that a new file was to join. */
    boolean isDeleted(Volume volume, String path, String file) throws IOException {
      String witness = witnesses.get(file);
      return witness != null && !volume.exists(path + "/" + witness);
    }

    /**
     * The failure for a file that may be the old one or the new, since the hold has been deleted.
     */
    RefusedException lost(String path, String file) {
      return new RefusedException(
          "A run was killed while it changed "
              + path
              + ", and its new files in "
              + folder
              + " have been deleted since, so "
              + file
              + " may be an old one. Delete the files that "
              + FILE_NAME
              + " lists under \"moves\" and \"removals\", and write them again.");
    }
  }

  /**
   * The manifest in a folder; empty if there is none.
   *
   * @throws RefusedException if the file is not a manifest that this release can read
   */
  public static Optional<Manifest> find(String folder) throws IOException {
    String path = folder + "/" + FILE_NAME;
    Optional<Manifest> found = at(path);
    return found.isPresent() || !Locations.hasScheme(folder)
        ? found
        : at(Volume.understudyOf(path));
  }

  /** As {@link #find}, for the path of the file. */
  static Optional<Manifest> at(String path) throws IOException {
    Volume volume = Volume.of(path);
    return volume.exists(path)
        ? Optional.of(ManifestJson.read(JsonObject.parse(volume.read(path), path)))
        : Optional.empty();
  }

  /** All files, relative to the folder, in order. */
  public List<String> files() {
    return partitions.stream().flatMap(partition -> partition.files().stream()).toList();
  }

  /** The path at which a file of the folder is now. */
  String locate(String folder, String file) throws IOException {
    String place = folder + "/" + file;
    Volume volume = Volume.of(folder);
    if (pending == null
        || !pending.moves().containsKey(file)
        || pending.isDeleted(volume, folder, file)) {
      return place;
    }
    if (volume.exists(folder + "/" + pending.moves().get(file))) {
      return folder + "/" + pending.heldAs(file);
    }
    if (isAbandoned(folder)) {
      throw pending.lost(folder, file);
    }
    return place;
  }

  /** Whether the hold is gone, though no run has finished the change. */
  boolean isAbandoned(String folder) throws IOException {
    return pending != null
        && !Volume.of(folder).exists(folder + "/" + pending.folder() + FolderCommit.MARKER)
        && isPendingIn(folder);
  }

  /** Whether this change is still the folder's last, and not settled. */
  boolean isPendingIn(String folder) throws IOException {
    return find(folder).map(Manifest::pending).equals(Optional.ofNullable(pending));
  }

  /** The manifest's file, with one partition a line. */
  public byte[] toJson() throws IOException {
    return ManifestJson.write(this);
  }

  Manifest with(@Nullable Pending newPending) {
    return new Manifest(
        version, runId, columns, layout, contents, partitions, recordsRemoved, newPending);
  }
}
