package io.widebeam.extract;

import io.widebeam.fault.RefusedException;
import io.widebeam.fault.Wording;
import io.widebeam.manifest.FolderCommit;
import io.widebeam.manifest.ListedFiles;
import io.widebeam.manifest.Manifest;
import io.widebeam.storage.Locations;
import io.widebeam.storage.StoredFile;
import io.widebeam.storage.Volume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/** Finds the files that patterns stand for. */
public final class InputFiles {
  private InputFiles() {}

  /**
   * The files in the order of the patterns, a glob's in name order, a folder's in its manifest's.
   *
   * @throws RefusedException if a pattern matches nothing
   */
  public static List<StoredFile> find(List<String> patterns) {
    List<StoredFile> files = new ArrayList<>();
    ListedFiles listed = new ListedFiles();
    for (String pattern : patterns) {
      try {
        addMatches(pattern, listed, files);
      } catch (IOException e) {
        throw new RefusedException("Cannot read " + Wording.reason(e) + ".", e);
      } catch (PatternSyntaxException e) {
        throw new RefusedException(
            pattern + " is neither a file nor a valid glob: " + e.getDescription() + ".", e);
      }
    }
    return files;
  }

  private static void addMatches(String pattern, ListedFiles listed, List<StoredFile> files)
      throws IOException {
    String path = Locations.canonical(pattern);
    Volume volume = Volume.of(path);
    Optional<Volume.Entry> exact = volume.stat(path);
    if (exact.isPresent() && !exact.get().isFolder()) {
      files.add(listed.ofFile(pattern, exact.get()));
      return;
    }
    int before = files.size();
    if (exact.isPresent()) {
      files.addAll(listed.ofFolder(pattern.replaceAll("/+$", ""), path));
    } else {
      for (Volume.Entry match :
          volume.match(path).stream().sorted(Comparator.comparing(Volume.Entry::path)).toList()) {
        String real = Locations.canonical(match.path());
        if (match.path().contains("/" + FolderCommit.HOLD)) {
          continue;
        }
        if (match.isFolder()) {
          files.addAll(listed.ofFolder(shortName(match.path()), real));
        } else if (!Locations.name(match.path()).equals(Manifest.FILE_NAME)) {
          files.add(
              listed.ofFile(
                  shortName(match.path()),
                  new Volume.Entry(real, false, match.size(), match.modified())));
        }
      }
    }
    if (files.size() == before) {
      throw new RefusedException("No file matches " + pattern + ".");
    }
  }

  /** A path relative to the working folder, if it is inside it. */
  private static String shortName(String path) {
    String here = Locations.canonical(".") + "/";
    return path.startsWith(here) ? path.substring(here.length()) : path;
  }
}
