package io.widebeam.widefinder;

import io.widebeam.batch.Batch;
import io.widebeam.batch.BytesVector;
import io.widebeam.batch.ColumnVector;
import io.widebeam.batch.LongVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.records.Shards;
import io.widebeam.schema.Column;
import io.widebeam.schema.Columns;
import io.widebeam.schema.DataType;
import io.widebeam.schema.Kind;
import io.widebeam.spool.Spool;
import io.widebeam.storage.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The counts of one task, by topic. They are spilled by shard whenever they grow large. */
final class Sums {
  static final Columns COLUMNS =
      Columns.of(
          new Column("topic", DataType.of(Kind.INT16), false),
          new Column("key", DataType.TEXT, false),
          new Column("count", DataType.of(Kind.INT64), false));
  static final Spool SPOOL = new Spool(COLUMNS, null);

  private static final List<Topic> TOPICS = List.of(Topic.values());
  private static final long MOST_BYTES = 24 << 20;

  private final Map<Topic, KeyCounts> topics = new EnumMap<>(Topic.class);

  /** A topic's counts, which are valid until the next spill. */
  KeyCounts of(Topic topic) {
    return topics.computeIfAbsent(topic, unused -> new KeyCounts());
  }

  boolean isFull() {
    long bytes = 0;
    for (KeyCounts counts : topics.values()) {
      bytes += counts.footprint();
    }
    return bytes >= MOST_BYTES;
  }

  /** Adds records of a spill. */
  void add(Batch spilled) {
    long[] numbers = ((LongVector) spilled.vector(0)).values;
    BytesVector keys = (BytesVector) spilled.vector(1);
    long[] counts = ((LongVector) spilled.vector(2)).values;
    for (int row = 0; row < spilled.size(); row++) {
      of(TOPICS.get((int) numbers[row]))
          .add(keys.data(), keys.starts[row], keys.ends[row], counts[row]);
    }
  }

  /** The top keys of each ranked topic, and all keys of the others. */
  EnumMap<Topic, Ranking> top(int limit) {
    EnumMap<Topic, Ranking> top = new EnumMap<>(Topic.class);
    TOPICS.forEach(
        topic -> top.put(topic, of(topic).top(topic.ranked ? limit : Integer.MAX_VALUE)));
    return top;
  }

  /** Writes a spill for each topic, and starts over. */
  void spill(Scratch scratch, List<Shards.Spill> spills) throws IOException {
    String path = scratch.newPath();
    long written = 0;
    try (OutputStream out = scratch.volume().create(path)) {
      for (Map.Entry<Topic, KeyCounts> topic : topics.entrySet()) {
        Shards.Spill spill =
            Shards.Spill.ofSizes(
                path, written, write(TOPICS.indexOf(topic.getKey()), topic.getValue(), out));
        written = spill.offsets()[Shards.COUNT];
        spills.add(spill);
      }
    }
    topics.clear();
  }

  /** Returns the size of each shard. */
  private static int[] write(int topic, KeyCounts counts, OutputStream out) throws IOException {
    Batch one = new Batch(1);
    one.setVectors(ColumnVector.of(COLUMNS, 1));
    ((LongVector) one.vector(0)).set(0, topic);
    BytesVector key = (BytesVector) one.vector(1);
    key.view(counts.keys.data());
    ByteBuilder buffer = new ByteBuilder();
    int[] sizes = new int[Shards.COUNT];
    for (long shardAndId : Shards.inOrder(counts.keys)) {
      int id = (int) shardAndId;
      key.starts[0] = counts.keys.start(id);
      key.ends[0] = counts.keys.end(id);
      ((LongVector) one.vector(2)).set(0, counts.count(id));
      int before = buffer.size();
      SPOOL.append(one, 0, buffer);
      sizes[(int) (shardAndId >>> 32)] += buffer.size() - before;
      if (buffer.size() >= 1 << 16) {
        buffer.drainTo(out);
      }
    }
    buffer.drainTo(out);
    return sizes;
  }
}
