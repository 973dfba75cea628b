package io.widebeam.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.widebeam.storage.Volume.Range;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Joins the bodies that a pass's tasks write into one local file, while the pass still runs.
 *
 * <p>The right to append goes from each task to the next as a baton: a note in scratch that is
 * taken by renaming it, so that only one attempt can have it. A task that has it writes straight
 * into the joined file. Any other writes a file of its own, which is moved over when the baton
 * comes. Nobody waits.
 *
 * <p>This only saves time. If a baton is lost with its task, or an attempt was joined whose report
 * did not count, {@link #finish} copies the reported bodies to a new file.
 */
public record Relay(Scratch scratch) {
  /** After so many bytes a task looks for the baton again. */
  private static final int LOOK_EVERY = 1 << 22;

  /** Starts a task's body. The first task starts the joined file, with its head. */
  public Leg start(int task, byte[] head) throws IOException {
    return new Leg(task, task == 0 ? head : new byte[0]);
  }

  /**
   * Returns the path of a file that is the head, the bodies and a tail. It may be repeated.
   *
   * @param tasks how many tasks the pass had
   * @param bodies what {@link Leg#body} gave for the attempts that count, in their order
   */
  public String finish(int tasks, byte[] head, List<Range> bodies, byte[] tail) throws IOException {
    List<Range> places = new ArrayList<>();
    for (Range body : bodies) {
      places.add(read(forwarding(body)).orElse(body));
    }
    // No task takes the baton after the last, so the file that it names has no more writers.
    Optional<Range> joined = read(baton(tasks)).filter(all -> isFilledBy(places, head.length, all));
    if (joined.isEmpty()) {
      String path = scratch.newPath();
      scratch.volume().join(path, head, places, tail);
      return path;
    }
    try (OutputStream out = LocalVolume.writeFrom(joined.get().path(), joined.get().end())) {
      out.write(tail);
    }
    return joined.get().path();
  }

  /** One attempt at a task's body. Unless it is finished, closing it gives the attempt up. */
  public final class Leg extends OutputStream {
    private final int task;
    private Range start;
    private OutputStream out;
    private boolean hasBaton;
    private long size;
    private long nextLook;

    private Leg(int task, byte[] head) throws IOException {
      this.task = task;
      hasBaton = task == 0;
      start = new Range(scratch.newPath(), head.length, 0);
      out = new BlockOutputStream(scratch.volume().create(start.path()), 0);
      out.write(head);
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      if (!hasBaton && size >= nextLook) {
        nextLook = size + LOOK_EVERY;
        goOnInJoinedFileIfDue();
      }
      out.write(bytes, from, length);
      size += length;
    }

    /** Where the bytes are that have been written. */
    public Range body() {
      return new Range(start.path(), start.offset(), size);
    }

    /** Ends the body, and joins all that are now due. */
    public void finish() throws IOException {
      out.close();
      if (hasBaton) {
        handOn(task, body());
        joinWaitingFrom(task + 1);
      } else {
        note(waiting(task), body());
        joinWaitingFrom(task);
      }
    }

    @Override
    public void close() throws IOException {
      out.close();
    }

    private void goOnInJoinedFileIfDue() throws IOException {
      Optional<Range> joined = takeBaton(task);
      if (joined.isPresent()) {
        out.close();
        Range own = body();
        start = append(own, joined.get());
        scratch.volume().delete(own.path());
        out = LocalVolume.writeFrom(start.path(), start.end());
        hasBaton = true;
      }
    }
  }

  /**
   * A baton and a waiting body are each noted before the other is looked for, so none is missed.
   */
  private void joinWaitingFrom(int first) throws IOException {
    for (int task = first; ; task++) {
      Optional<Range> body = read(waiting(task));
      Optional<Range> joined = body.isPresent() ? takeBaton(task) : Optional.empty();
      if (joined.isEmpty()) {
        return;
      }
      Range moved = append(body.get(), joined.get());
      note(forwarding(body.get()), moved);
      // Deleting at once keeps the output from taking twice its room, on disk and in the cache.
      scratch.volume().delete(waiting(task));
      scratch.volume().delete(body.get().path());
      handOn(task, moved);
    }
  }

  /** What has been joined before a task, if it is the task's turn. */
  private Optional<Range> takeBaton(int task) throws IOException {
    String taken = scratch.newPath();
    try {
      scratch.volume().move(baton(task), taken);
    } catch (NoSuchFileException notYetOrTaken) {
      return Optional.empty();
    }
    return read(taken);
  }

  private void handOn(int task, Range body) throws IOException {
    note(baton(task + 1), new Range(body.path(), 0, body.end()));
  }

  private static Range append(Range body, Range joined) throws IOException {
    LocalVolume.copy(body, joined.path(), joined.end());
    return new Range(joined.path(), joined.end(), body.length());
  }

  private static boolean isFilledBy(List<Range> places, long headSize, Range joined) {
    long end = headSize;
    for (Range place : places) {
      if (!place.path().equals(joined.path()) || place.offset() != end) {
        return false;
      }
      end = place.end();
    }
    return end == joined.end();
  }

  private String baton(int task) {
    return scratch.path("baton-" + task);
  }

  private String waiting(int task) {
    return scratch.path("waiting-" + task);
  }

  /** The note that tells where a body has been moved to. */
  private static String forwarding(Range body) {
    return body.path() + ".moved";
  }

  private void note(String path, Range range) throws IOException {
    scratch.put(path, (range.offset() + " " + range.length() + " " + range.path()).getBytes(UTF_8));
  }

  private Optional<Range> read(String note) throws IOException {
    try {
      String[] words = new String(scratch.volume().read(note), UTF_8).split(" ", 3);
      return Optional.of(new Range(words[2], Long.parseLong(words[0]), Long.parseLong(words[1])));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
  }
}
