package io.widebeam.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import io.widebeam.fault.RefusedException;
import io.widebeam.fault.RunFailedException;
import io.widebeam.fault.Wording;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder in which one run keeps its unfinished files. Every attempt of a task writes
 * under a name of its own, so a retry never changes the bytes that another attempt has reported.
 *
 * <p>The folder is made before the run and never again by a task. So once it is removed, by a
 * cancel or by a newer run to the same output, this run can no longer publish anything.
 */
public final class Scratch implements Serializable {
  /** What the names of all scratch folders start with. */
  public static final String PREFIX = ".widebeam-";

  private static final String MARKER = "/alive";
  private static final Pattern OWNER =
      Pattern.compile(Pattern.quote(PREFIX) + "(pid|day)(\\d+)-.*");
  private static final int LONGEST_RUN_DAYS = 7;

  private final String parent;

  /** What the scratch folders of the same output start with; null if there is no output. */
  private final @Nullable String family;

  private final String folder;

  private final @Nullable Companion companion;

  /** Unfinished work that lies elsewhere, and comes and goes with the folder. */
  public interface Companion extends Serializable {
    void prepare();

    void remove();
  }

  private Scratch(String parent, @Nullable String family, String prefix) {
    this(parent, family, parent + "/" + prefix + UUID.randomUUID(), null);
  }

  private Scratch(
      String parent, @Nullable String family, String folder, @Nullable Companion companion) {
    this.parent = parent;
    this.family = family;
    this.folder = folder;
    this.companion = companion;
  }

  /** Scratch beside a local file that several runs may write at once, such as a database. */
  public static Scratch sharedBeside(String file) {
    return ownedByThisProcess(beside(file).parent);
  }

  /** The scratch folder that a path names, if it names one. */
  public static Optional<Scratch> at(@Nullable String path) {
    return Optional.ofNullable(path)
        .filter(folder -> Locations.name(folder).startsWith(PREFIX))
        .map(folder -> new Scratch(Locations.parent(folder), null, folder, null));
  }

  public String location() {
    return folder;
  }

  /** This folder with a companion. */
  public Scratch with(Companion other) {
    return new Scratch(parent, family, folder, other);
  }

  /** Scratch on the volume of an output, so that publishing is a rename. */
  public static Scratch beside(String output) {
    String parent = Locations.parent(output);
    while (!Locations.hasScheme(parent) && !Files.exists(Path.of(parent))) {
      parent = Locations.parent(parent);
    }
    return of(parent, output);
  }

  /** Scratch inside an output folder. */
  public static Scratch inside(String output) {
    return of(output, output);
  }

  /** Scratch for a run without an output file: under {@code --tempLocation}, else the JVM's own. */
  public static Scratch temporary(PipelineOptions options) {
    String location = options.getTempLocation();
    return location != null
        ? new Scratch(Locations.canonical(location), null, PREFIX + "day" + today() + "-")
        : local();
  }

  /** Scratch in the JVM's temporary folder. */
  public static Scratch local() {
    return ownedByThisProcess(Locations.canonical(System.getProperty("java.io.tmpdir")));
  }

  /** What the names of an output's hidden neighbours start with. */
  public static String familyOf(String output) {
    return PREFIX + Hashing.murmur3_128().hashString(output, UTF_8).toString().substring(0, 12);
  }

  public Volume volume() {
    return Volume.of(folder);
  }

  /** Clears what earlier runs left behind, and makes the folder. */
  public void prepare() {
    try {
      for (String name : volume().folders(parent, requireNonNullElse(family, PREFIX))) {
        if (family != null
            || (isOrphan(name)
                && (Locations.hasScheme(parent) || Files.isWritable(Path.of(parent, name))))) {
          discard(parent + "/" + name);
        }
      }
      volume().makeFolder(folder);
      volume().write(folder + MARKER, new byte[0]);
    } catch (IOException e) {
      throw new RefusedException("Cannot write in " + parent + " (" + Wording.reason(e) + ").", e);
    }
    if (companion != null) {
      companion.prepare();
    }
  }

  /** Whether this process sees the folder that was prepared. */
  public boolean isThere() throws IOException {
    return volume().exists(folder + MARKER);
  }

  /** Fails unless the folder {@link #isThere}. */
  public void verify() throws IOException {
    if (!isThere()) {
      throw new RunFailedException(
          "The scratch folder in "
              + parent
              + " is not there. Either another run to the same output has taken over, or the workers do not share that path. On a cluster, inputs, outputs and --tempLocation must be on shared storage.");
    }
  }

  /** The path with a fixed name in the folder. */
  public String path(String name) {
    return folder + "/" + name;
  }

  /** A path in the folder that nobody else is given. */
  public String newPath() {
    return path(UUID.randomUUID().toString());
  }

  /** Writes a small file in the folder, so that a reader finds it whole or not at all. */
  public void put(String path, byte[] content) throws IOException {
    String draft = newPath();
    volume().write(draft, content);
    volume().move(draft, path);
  }

  /** Removes the folder with all in it, if it is there. */
  public void remove() throws IOException {
    discard(folder);
    if (companion != null) {
      companion.remove();
    }
  }

  private static Scratch of(String parent, String output) {
    String family = familyOf(output) + "-";
    return new Scratch(parent, family, family);
  }

  private static Scratch ownedByThisProcess(String parent) {
    return new Scratch(parent, null, PREFIX + "pid" + ProcessHandle.current().pid() + "-");
  }

  /** A shared folder may be in use from another machine, so there only its age tells. */
  private static boolean isOrphan(String name) {
    Matcher owner = OWNER.matcher(name);
    if (!owner.matches()) {
      return false;
    }
    long number = Long.parseLong(owner.group(2));
    return owner.group(1).equals("pid")
        ? ProcessHandle.of(number).isEmpty()
        : number < today() - LONGEST_RUN_DAYS;
  }

  private static long today() {
    return LocalDate.now(ZoneOffset.UTC).toEpochDay();
  }

  private void discard(String path) throws IOException {
    if (Locations.hasScheme(path)) {
      volume().delete(path);
      return;
    }
    // Renamed first, so that tasks which still write there fail at once and leave nothing.
    String doomed = path + "x";
    try {
      volume().move(path, doomed);
      volume().delete(doomed);
    } catch (NoSuchFileException alreadyGone) {
      // Whoever renamed it is deleting it.
    } catch (DirectoryNotEmptyException lateFile) {
      volume().delete(doomed);
    }
  }
}
