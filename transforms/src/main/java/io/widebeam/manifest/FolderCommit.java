package io.widebeam.manifest;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.fault.Wording;
import io.widebeam.storage.Access;
import io.widebeam.storage.FileTarget;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.Syncs;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * The one way in which a folder changes.
 *
 * <ol>
 *   <li><b>Hold.</b> The new files move to a hidden folder inside it.
 *   <li><b>Commit.</b> One rename replaces the manifest by one that lists them there.
 *   <li><b>Settle.</b> The new files move to their places, those that are no longer listed go, and
 *       the manifest is replaced by one that says so.
 * </ol>
 *
 * <p>A kill before the commit leaves the old folder, and one after it leaves the new, which the
 * next run settles. Nothing of this lies outside the folder, so whoever deletes it has deleted it
 * all. Each step of settling is a rename to or from the hold, so it can be repeated, and a run that
 * wakes up after another has finished its work can do no harm.
 *
 * <p>A folder that is not there has no manifest to keep true, and is renamed into place whole.
 */
public record FolderCommit(Volume volume, String path) {
  /**
   * Not a dot, so that {@code rm -r folder/*} and {@code cp -r folder/*} treat it as they do the
   * manifest.
   */
  public static final String HOLD = "_widebeam-pending-";

  static final String MARKER = "/held";

  public static FolderCommit of(String path) {
    return new FolderCommit(Volume.of(path), path);
  }

  /** Finishes the change that was committed last, if that is not done, and returns the manifest. */
  @CanIgnoreReturnValue
  public Optional<Manifest> settle() throws IOException {
    if (!volume.exists(manifestPath())) {
      moveIfThere(Volume.understudyOf(manifestPath()), manifestPath());
    }
    Optional<Manifest> manifest = Manifest.find(path);
    if (manifest.isEmpty() || manifest.get().pending() == null) {
      return manifest;
    }
    settle(manifest.get());
    return settle();
  }

  /**
   * Settles, deletes what killed runs have held, and returns the manifest. Only the run that has
   * the scratch folder may do that.
   */
  public Optional<Manifest> takeOver(String runId, Scratch scratch) throws IOException {
    // Listed first: as long as the scratch folder is there, no run is newer than this one.
    List<String> holds = volume.folders(path, HOLD);
    boolean isLatest = scratch.isThere();
    Optional<Manifest> manifest = settle();
    boolean isDone = manifest.map(Manifest::runId).equals(Optional.of(runId));
    for (String hold : isLatest ? holds : List.<String>of()) {
      if (isDone || !hold.equals(HOLD + runId)) {
        Scratch.discard(volume, inside(hold));
      }
    }
    return manifest;
  }

  /**
   * Makes the change. An attempt that fails can be repeated.
   *
   * @param files by each new file's place in the folder, where it is in scratch, and synced
   * @param outgoing the files that are replaced or removed; no other is touched
   */
  public void publish(
      Manifest manifest, Map<String, String> files, Set<String> outgoing, Scratch scratch)
      throws IOException {
    if (!Locations.isWithin(scratch.location(), path) && !volume.exists(path)) {
      publishWhole(manifest, files, scratch);
      return;
    }
    FolderChange change = new FolderChange(this, files.keySet(), outgoing);
    String hold = HOLD + manifest.runId();
    Map<String, String> moves = new LinkedHashMap<>();
    files.keySet().forEach(file -> moves.put(file, hold + "/" + moves.size()));
    Manifest committed;
    try {
      boolean linked = hold(hold, moves, files, change);
      committed =
          manifest.with(
              new Manifest.Pending(
                  hold,
                  moves,
                  linked,
                  change.removals(),
                  change.witnessesOf(files.keySet(), linked)));
      // The draft is in scratch, so a run that has been taken over cannot get past this.
      replaceManifest(committed, scratch.newPath());
    } catch (IOException | RuntimeException e) {
      if (!Manifest.find(path).map(Manifest::runId).equals(Optional.of(manifest.runId()))) {
        release(hold, moves, scratch.isThere() ? files : Map.of());
      }
      throw e;
    }
    settle(committed);
  }

  String inside(String file) {
    return file.isEmpty() ? path : path + "/" + file;
  }

  private void publishWhole(Manifest manifest, Map<String, String> files, Scratch scratch)
      throws IOException {
    FolderCommit draft = new FolderCommit(volume, scratch.path("folder"));
    Set<String> folders = FolderChange.foldersOf(files.keySet());
    for (String folder : folders) {
      volume.makeFolder(draft.inside(folder));
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      move(file.getValue(), draft.inside(file.getKey()));
    }
    volume.write(draft.manifestPath(), manifest.toJson());
    draft.sync(Sets.union(folders, Set.of(Manifest.FILE_NAME)));
    // Had a newer run taken the scratch folder away meanwhile, some of the files would be missing.
    scratch.verify();
    volume.makeFolder(Locations.parent(path));
    volume.move(draft.path, path);
    FileTarget.syncWayTo(volume, path, draft.path);
  }

  /** Returns whether all files have got a second name. */
  private boolean hold(
      String hold, Map<String, String> moves, Map<String, String> files, FolderChange change)
      throws IOException {
    volume.makeFolder(inside(hold));
    Access.limit(inside(hold), change.existingFolders());
    volume.write(inside(hold) + MARKER, new byte[0]);
    boolean linked = true;
    for (Map.Entry<String, String> move : moves.entrySet()) {
      String held = inside(move.getValue());
      move(requireNonNull(files.get(move.getKey())), held);
      Optional<String> predecessor = change.predecessorOf(move.getKey());
      if (predecessor.isPresent()) {
        Access.inherit(inside(predecessor.get()), held);
      }
      if (linked) {
        volume.delete(held + Manifest.Pending.LINK);
        linked = volume.link(held, held + Manifest.Pending.LINK);
      }
    }
    sync(List.of(hold, ""));
    return linked;
  }

  /** Gives held files back to scratch, where a retry finds them and a failed run deletes them. */
  private void release(String hold, Map<String, String> moves, Map<String, String> files)
      throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      moveIfThere(inside(requireNonNull(moves.get(file.getKey()))), file.getValue());
    }
    Scratch.discard(volume, inside(hold));
  }

  private void settle(Manifest manifest) throws IOException {
    Manifest.Pending pending = requireNonNull(manifest.pending());
    String hold = inside(pending.folder());
    if (manifest.isAbandoned(path)) {
      for (String file : Iterables.concat(pending.moves().keySet(), pending.removals())) {
        if (volume.exists(inside(file))) {
          throw pending.lost(path, file);
        }
      }
      volume.makeFolder(hold);
      volume.write(hold + MARKER, new byte[0]);
    }
    try {
      if (!volume.exists(hold + MARKER)) {
        throw new NoSuchFileException(hold);
      }
      // In this order, since a partition whose old files are gone counts as deleted.
      sync(moveIn(pending));
      sync(moveOut(pending));
      replaceManifest(manifest.with(null), hold + "/" + UUID.randomUUID());
    } catch (IOException e) {
      // Another run may have done it all meanwhile.
      if (manifest.isPendingIn(path)) {
        throw new IOException(
            "the new records of "
                + path
                + " are published, but not all files are in their places yet ("
                + Wording.reason(e)
                + "). The next run to that folder moves them");
      }
    }
    Scratch.discard(volume, hold);
  }

  /** Returns the folders that have changed. */
  private Set<String> moveIn(Manifest.Pending pending) throws IOException {
    List<String> placed = new ArrayList<>();
    for (Map.Entry<String, String> move : pending.moves().entrySet()) {
      String place = inside(move.getKey());
      // What the user has deleted stays deleted, whether it had been moved or not.
      if (volume.exists(inside(move.getValue()))
          && !pending.isDeleted(volume, path, move.getKey())) {
        volume.makeFolder(Locations.parent(place));
        moveIfThere(inside(move.getValue()), place);
      }
      if (volume.exists(place)) {
        placed.add(move.getKey());
      }
    }
    return FolderChange.foldersOf(placed);
  }

  /** Returns the folders that have changed, and are still there. */
  private Set<String> moveOut(Manifest.Pending pending) throws IOException {
    for (String file : pending.removals()) {
      moveIfThere(inside(file), inside(pending.folder()) + "/" + UUID.randomUUID());
    }
    Set<String> changed = new HashSet<>();
    Set<String> filled = FolderChange.foldersOf(pending.moves().keySet());
    for (String folder : FolderChange.foldersOf(pending.removals())) {
      if (filled.contains(folder)
          ? volume.exists(inside(folder))
          : !volume.deleteIfEmpty(inside(folder))) {
        changed.add(folder);
      }
    }
    return changed;
  }

  private void replaceManifest(Manifest manifest, String draft) throws IOException {
    volume.write(draft, manifest.toJson());
    if (volume.exists(manifestPath())) {
      Access.inherit(manifestPath(), draft);
    }
    volume.sync(draft);
    volume.replace(draft, manifestPath());
    volume.sync(path);
  }

  /** Moves a file, unless an earlier attempt has. */
  private void move(String from, String to) throws IOException {
    if (!moveIfThere(from, to) && !volume.exists(to)) {
      throw new NoSuchFileException(from);
    }
  }

  @CanIgnoreReturnValue
  private boolean moveIfThere(String from, String to) throws IOException {
    if (!volume.exists(from)) {
      return false;
    }
    try {
      volume.move(from, to);
      return true;
    } catch (IOException e) {
      if (volume.exists(from)) {
        throw e;
      }
      return false;
    }
  }

  private void sync(Collection<String> files) throws IOException {
    Syncs.all(volume, files.stream().map(this::inside).toList());
  }

  private String manifestPath() {
    return inside(Manifest.FILE_NAME);
  }
}
