package io.widebeam.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.widebeam.Fixtures;
import io.widebeam.extract.InputFiles;
import io.widebeam.storage.Locations;
import io.widebeam.storage.Scratch;
import io.widebeam.storage.StoredFile;
import io.widebeam.storage.Volume;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails each file operation of a commit in turn, and then does what a script would. */
class FolderCommitTest {
  private static final Map<String, String> OLD =
      Map.of("day=1/part-0", "old 1", "day=2/part-0", "old 2", "day=3/h=1/part-0", "old 3");

  /** One file is replaced, one is added, one is removed, and one stays. */
  private static final Map<String, String> TONIGHT =
      Map.of("day=2/part-0", "new 2", "day=4/h=1/part-0", "new 4");

  private static final Map<String, String> NEW =
      Map.of("day=1/part-0", "old 1", "day=2/part-0", "new 2", "day=4/h=1/part-0", "new 4");
  private static final Map<String, String> NEXT = Map.of("day=5/part-0", "next 5");

  @TempDir Path root;
  private String lake;

  enum Fault {
    /** The operation and all later ones do not happen. */
    KILL,
    /** The one operation fails, and the commit is tried again. */
    ERROR
  }

  private static final class Killed extends Error {}

  @ParameterizedTest
  @CsvSource({"true, mkdir -p", "false, mkdir -p", "true, rm -r", "true, rm -r *"})
  void aKillLosesNothingAndBringsNothingBack(boolean links, String script) throws Exception {
    Set<Map<String, String>> seen = new HashSet<>();
    for (int operation = 0; !seen.contains(Map.of()); operation++) {
      startWith(OLD);
      boolean survived = survives(faulty(operation, Fault.KILL, links), "a1");
      Map<String, String> left = readByWidebeam();
      assertThat(left).as("operation %d", operation).isIn(OLD, NEW);
      if (links) {
        assertThat(readByAnyone()).as("operation %d", operation).isEqualTo(left);
      }
      seen.add(survived ? Map.of() : left);

      Map<String, String> expected = new HashMap<>(NEXT);
      if (script.equals("mkdir -p")) {
        expected.putAll(left);
      } else {
        for (String name : Fixtures.list(Path.of(lake))) {
          if (script.equals("rm -r") || !name.startsWith(".")) {
            Volume.of(lake).delete(lake + "/" + name);
          }
        }
      }
      night(Volume.of(lake), "a2", NEXT, Set.of());

      assertThat(readByAnyone()).as("operation %d", operation).isEqualTo(expected);
      assertThat(filesOnDisk())
          .as("operation %d", operation)
          .isEqualTo(
              Sets.union(
                  expected.keySet(),
                  script.equals("mkdir -p")
                      ? Set.of("NOTES", Manifest.FILE_NAME)
                      : Set.of(Manifest.FILE_NAME)));
    }
    assertThat(seen).contains(OLD, NEW);
  }

  @ParameterizedTest
  @CsvSource({"KILL, true", "KILL, false", "ERROR, true", "ERROR, false"})
  void aRetryFinishesTheCommit(Fault fault, boolean links) throws Exception {
    boolean survived = false;
    for (int operation = 0; !survived; operation++) {
      startWith(OLD);
      Scratch scratch = prepared();
      Map<String, String> files = stage(TONIGHT, scratch);
      AtomicInteger count = new AtomicInteger();
      Throwable failure = failureOf(faulty(operation, fault, links, count), files, scratch);
      survived = failure == null && count.get() <= operation;
      assertThat(readByWidebeam()).as("operation %d", operation).isIn(OLD, NEW);

      commit(Volume.of(lake), "a1", files, Set.of("day=3/h=1/part-0"), scratch);
      scratch.remove();

      assertThat(readByAnyone()).as("operation %d", operation).isEqualTo(NEW);
      assertThat(filesOnDisk())
          .isEqualTo(Sets.union(NEW.keySet(), Set.of("NOTES", Manifest.FILE_NAME)));
      assertThat(Path.of(lake, "day=3")).doesNotExist();
    }
  }

  @Test
  void aNewFolderAppearsWholeOrNotAtAll() throws Exception {
    for (int operation = 0; lake == null || !Files.exists(Path.of(lake)); operation++) {
      lake = Locations.canonical(root + "/" + operation + "/deep/lake");
      survives(faulty(operation, Fault.KILL, true), "a1");
    }
    assertThat(readByAnyone()).isEqualTo(TONIGHT);
  }

  @Test
  void aPartitionThatIsDeletedAfterAKillStaysDeleted() throws Exception {
    for (int operation = 0;
        lake == null || !Files.exists(Path.of(lake, "day=4/h=1/part-0"));
        operation++) {
      startWith(OLD);
      survives(faulty(operation, Fault.KILL, true), "a1");
    }
    assertThatThrownBy(() -> InputFiles.find(List.of(lake + "/day=2/part*")))
        .hasMessageContaining("was killed");
    Volume.of(lake).delete(lake + "/day=4");

    night(Volume.of(lake), "a2", NEXT, Set.of());

    assertThat(Path.of(lake, "day=4")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"true, day=2", "false, day=2", "true, day=2/part-0"})
  void aPartitionThatIsDeletedBeforeItsNewFileIsMovedStaysDeleted(boolean links, String deleted)
      throws Exception {
    killAfterTheCommit(links);

    Volume.of(lake).delete(lake + "/" + deleted);
    assertThatThrownBy(this::readByWidebeam).hasMessageContainingAll("day=2", "glob");
    night(Volume.of(lake), "a2", NEXT, Set.of());

    assertThat(Path.of(lake, deleted)).doesNotExist();
    assertThat(Path.of(lake, "day=4/h=1/part-0")).hasContent("new 4");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPartitionWhoseFilesAllGetNewNamesIsNotTakenForDeleted(boolean hasFolders) throws Exception {
    Map<String, String> renamed = Map.of("day=1/part-1", "new 1", "day=2/part-1", "new 2");
    boolean survived = false;
    for (int operation = 0; !survived; operation++) {
      startWith(OLD);
      Volume faulty = faulty(operation, Fault.KILL, hasFolders);
      survived =
          catchThrowable(
                  () ->
                      night(
                          hasFolders ? faulty : withoutFolders(faulty),
                          "a1",
                          renamed,
                          OLD.keySet()))
              == null;
      Map<String, String> left = readByWidebeam();

      new FolderCommit(hasFolders ? Volume.of(lake) : withoutFolders(Volume.of(lake)), lake)
          .settle();

      assertThat(readByWidebeam()).as("operation %d", operation).isEqualTo(left).isIn(OLD, renamed);
    }
    assertThat(readByWidebeam()).isEqualTo(renamed);
  }

  @Test
  void anOldFileIsNotTakenForANewOneThatHasBeenDeleted() throws Exception {
    killAfterTheCommit(true);

    Volume.of(lake).delete(lake + "/" + FolderCommit.HOLD + "a1");
    assertThatThrownBy(this::readByWidebeam).hasMessageContaining("may be an old one");
    assertThatThrownBy(() -> night(Volume.of(lake), "a2", NEXT, Set.of()))
        .hasMessageContaining("day=2/part-0");
    Volume.of(lake).delete(lake + "/day=2");
    assertThatThrownBy(() -> night(Volume.of(lake), "a3", NEXT, Set.of()))
        .hasMessageContaining("day=3/h=1/part-0");
    Volume.of(lake).delete(lake + "/day=3");
    night(Volume.of(lake), "a4", TONIGHT, Set.of());

    assertThat(readByWidebeam()).isEqualTo(NEW);
  }

  @Test
  void whatACommitNamesIsSyncedBeforeIt() throws Exception {
    startWith(OLD);
    List<String> calls = Collections.synchronizedList(new ArrayList<>());
    night(
        watched(
            (method, arguments) ->
                calls.add(method + " " + (method.equals("replace") ? arguments[1] : arguments[0]))),
        "a1",
        TONIGHT,
        Set.of("day=3/h=1/part-0"));

    String commit = "replace " + lake + "/" + Manifest.FILE_NAME;
    assertThat(calls.subList(0, calls.indexOf(commit)))
        .contains("sync " + lake, "sync " + lake + "/" + FolderCommit.HOLD + "a1");
    assertThat(calls.subList(calls.indexOf(commit), calls.lastIndexOf(commit)))
        .contains(
            "sync " + lake + "/day=2", "sync " + lake + "/day=4/h=1", "sync " + lake + "/day=4");
    for (int at : List.of(calls.indexOf(commit), calls.lastIndexOf(commit))) {
      assertThat(calls.get(at - 1)).startsWith("sync ");
      assertThat(calls.get(at + 1)).isEqualTo("sync " + lake);
    }
    assertThat(calls).as("the cost is that of the night").noneMatch(call -> call.contains("day=1"));
  }

  @Test
  void aFolderThatCannotBeWrittenIsFoundBeforeTheCommit() throws Exception {
    startWith(OLD);
    Volume readOnly =
        watched(
            (method, arguments) -> {
              if (method.equals("checkWritable") && arguments[0].equals(lake + "/day=2")) {
                throw new AccessDeniedException(lake + "/day=2");
              }
            });

    assertThatThrownBy(() -> night(readOnly, "a1", TONIGHT, Set.of()))
        .hasMessageContainingAll("day=2", "Nothing was changed");
    night(readOnly, "a2", NEXT, Set.of());

    assertThat(readByAnyone()).hasSize(4).containsAllEntriesOf(OLD);
  }

  private void killAfterTheCommit(boolean links) throws IOException {
    for (int operation = 0;
        lake == null || Manifest.find(lake).orElseThrow().pending() == null;
        operation++) {
      startWith(OLD);
      survives(faulty(operation, Fault.KILL, links), "a1");
    }
  }

  private void startWith(Map<String, String> files) throws IOException {
    lake = Locations.canonical(Files.createTempDirectory(root, "") + "/lake");
    night(Volume.of(lake), "a0", files, Set.of());
    Files.writeString(Path.of(lake, "NOTES"), "mine");
  }

  @CanIgnoreReturnValue
  private boolean survives(Volume volume, String runId) throws IOException {
    try {
      night(volume, runId, TONIGHT, Set.of("day=3/h=1/part-0"));
      return true;
    } catch (Killed e) {
      return false;
    }
  }

  private Throwable failureOf(Volume volume, Map<String, String> files, Scratch scratch) {
    return catchThrowable(() -> commit(volume, "a1", files, Set.of("day=3/h=1/part-0"), scratch));
  }

  private void night(Volume volume, String runId, Map<String, String> contents, Set<String> removed)
      throws IOException {
    Scratch scratch = prepared();
    commit(volume, runId, stage(contents, scratch), removed, scratch);
    scratch.remove();
  }

  private Scratch prepared() {
    Scratch scratch = Scratch.forFolder(lake);
    scratch.prepare(true);
    return scratch;
  }

  private static Map<String, String> stage(Map<String, String> contents, Scratch scratch)
      throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Map.Entry<String, String> file : contents.entrySet()) {
      files.put(
          file.getKey(), Files.writeString(Path.of(scratch.newPath()), file.getValue()).toString());
    }
    return files;
  }

  private void commit(
      Volume volume, String runId, Map<String, String> files, Set<String> removed, Scratch scratch)
      throws IOException {
    FolderCommit folder = new FolderCommit(volume, lake);
    Optional<Manifest> old = folder.takeOver(runId, scratch);
    if (old.map(Manifest::runId).equals(Optional.of(runId))) {
      return;
    }
    Set<String> listed = Set.copyOf(old.map(Manifest::files).orElse(List.of()));
    List<Manifest.Entry> entries =
        Sets.difference(Sets.union(listed, files.keySet()), removed).stream()
            .map(file -> new Manifest.Entry(0, Map.of(), 1, List.of(file)))
            .toList();
    folder.publish(
        new Manifest(Manifest.FORMAT_VERSION, runId, List.of(), "", null, entries, 0, null),
        files,
        Sets.intersection(listed, Sets.union(files.keySet(), removed)),
        scratch);
  }

  private Map<String, String> readByWidebeam() throws IOException {
    Map<String, String> contents = new HashMap<>();
    for (StoredFile file : InputFiles.find(List.of(lake))) {
      contents.put(
          file.name().substring(lake.length() + 1), Files.readString(Path.of(file.path())));
    }
    return contents;
  }

  /** As a program that knows only the manifest's list. Each content tells its file's place. */
  private Map<String, String> readByAnyone() throws IOException {
    Map<String, String> places = new HashMap<>();
    Stream.of(OLD, NEW, NEXT)
        .forEach(files -> files.forEach((file, content) -> places.put(content, file)));
    Map<String, String> contents = new HashMap<>();
    for (JsonNode files :
        new ObjectMapper().readTree(new File(lake, Manifest.FILE_NAME)).findValues("files")) {
      String content = Files.readString(Path.of(lake, files.get(0).asText()));
      contents.put(places.get(content), content);
    }
    return contents;
  }

  /** All files in and beside the lake. */
  private Set<String> filesOnDisk() throws IOException {
    return filesUnder(Path.of(lake).getParent()).stream()
        .map(file -> Path.of(lake).relativize(file).toString())
        .collect(Collectors.toSet());
  }

  private static List<Path> filesUnder(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private Volume faulty(int operation, Fault fault, boolean links) {
    return faulty(operation, fault, links, new AtomicInteger());
  }

  private Volume faulty(int operation, Fault fault, boolean links, AtomicInteger count) {
    return watched(
        (method, arguments) -> {
          int number = count.getAndIncrement();
          if (fault == Fault.KILL && number >= operation) {
            throw new Killed();
          } else if (number == operation) {
            throw new IOException("Input/output error");
          }
        },
        links);
  }

  private interface Watcher {
    void before(String method, Object[] arguments) throws IOException;
  }

  private Volume watched(Watcher watcher) {
    return watched(watcher, true);
  }

  private Volume watched(Watcher watcher, boolean links) {
    return proxy(
        (method, arguments) -> {
          watcher.before(method.getName(), arguments);
          return method.getName().equals("link") && !links
              ? false
              : method.invoke(Volume.of(lake), arguments);
        });
  }

  /** As an object store, where a folder is there only as long as it holds a file. */
  private static Volume withoutFolders(Volume volume) {
    return proxy(
        (method, arguments) -> {
          Object result = method.invoke(volume, arguments);
          return method.getName().equals("exists") && result.equals(true)
              ? !filesUnder(Path.of((String) arguments[0])).isEmpty()
              : result;
        });
  }

  private interface Handler {
    Object call(Method method, Object[] arguments) throws Exception;
  }

  private static Volume proxy(Handler handler) {
    return (Volume)
        Proxy.newProxyInstance(
            Volume.class.getClassLoader(),
            new Class<?>[] {Volume.class},
            (proxy, method, arguments) -> {
              try {
                return handler.call(method, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
