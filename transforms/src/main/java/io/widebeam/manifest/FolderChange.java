package io.widebeam.manifest;

import com.google.common.collect.Sets;
import io.widebeam.fault.RunFailedException;
import io.widebeam.fault.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The files that a commit adds and takes away. Making it checks all that could keep them from being
 * settled, so that such a change is never committed.
 */
final class FolderChange {
  private final FolderCommit folder;
  private final List<String> removals = new ArrayList<>();
  private final List<String> existingFolders = new ArrayList<>();

  private final Set<String> newFolders = new HashSet<>();

  /** The outgoing files that are there, and by each one's folder the first of them. */
  private final Map<String, String> predecessors = new HashMap<>();

  FolderChange(FolderCommit folder, Set<String> incoming, Set<String> outgoing) throws IOException {
    this.folder = folder;
    for (String file : outgoing) {
      if (isFile(file)) {
        predecessors.put(file, file);
        predecessors.putIfAbsent(parentOf(file), file);
        if (!incoming.contains(file)) {
          removals.add(file);
        }
      }
    }
    Set<String> changing = new HashSet<>();
    Sets.union(incoming, Set.copyOf(removals)).forEach(file -> changing.add(parentOf(file)));
    for (String name : foldersOf(Sets.union(incoming, Set.copyOf(removals)))) {
      if (isFile(name)) {
        throw inTheWay(name);
      } else if (!folder.volume().exists(folder.inside(name))) {
        changing.add(parentOf(name));
        newFolders.add(name);
      } else {
        existingFolders.add(folder.inside(name));
        if (changing.contains(name)) {
          checkWritable(name);
        }
      }
    }
    for (String file : incoming) {
      if (!predecessors.containsKey(file) && folder.volume().exists(folder.inside(file))) {
        throw inTheWay(file);
      }
    }
  }

  /**
   * The folders above some files, each before its own parent. The last is the top one, {@code ""}.
   */
  static SortedSet<String> foldersOf(Collection<String> files) {
    SortedSet<String> folders = new TreeSet<>(Comparator.reverseOrder());
    folders.add("");
    for (String file : files) {
      for (String name = parentOf(file); folders.add(name); ) {
        name = parentOf(name);
      }
    }
    return folders;
  }

  List<String> removals() {
    return removals;
  }

  /**
   * By a new file, something of its partition that is there until the file has been moved, unless
   * the user deletes it.
   *
   * @param areSwapped whether the volume replaces a file in one step, so that no kill leaves a gap
   */
  Map<String, String> witnessesOf(Set<String> files, boolean areSwapped) {
    Map<String, String> witnesses = new LinkedHashMap<>();
    for (String file : files) {
      String above = parentOf(file);
      while (!above.isEmpty() && newFolders.contains(above)) {
        above = parentOf(above);
      }
      String witness = predecessorOf(file).filter(old -> areSwapped).orElse(above);
      if (!witness.isEmpty()) {
        witnesses.put(file, witness);
      }
    }
    return witnesses;
  }

  /** The paths of the folders above the files, as far as they are there. */
  List<String> existingFolders() {
    return existingFolders;
  }

  /** The file that a new one replaces: the one at its place, else one of its folder's. */
  Optional<String> predecessorOf(String file) {
    return Optional.ofNullable(predecessors.getOrDefault(file, predecessors.get(parentOf(file))));
  }

  private boolean isFile(String name) throws IOException {
    return folder.volume().stat(folder.inside(name)).filter(entry -> !entry.isFolder()).isPresent();
  }

  private void checkWritable(String name) {
    try {
      folder.volume().checkWritable(folder.inside(name), folder.path());
    } catch (IOException e) {
      throw new RunFailedException(
          "Cannot write in " + Wording.reason(e) + ". Nothing was changed.", e);
    }
  }

  private RunFailedException inTheWay(String name) {
    return new RunFailedException(
        folder.inside(name)
            + " is not in the folder's manifest, so it is not replaced. Move it away, and run again. Nothing was changed.");
  }

  private static String parentOf(String name) {
    return name.substring(0, Math.max(name.lastIndexOf('/'), 0));
  }
}
