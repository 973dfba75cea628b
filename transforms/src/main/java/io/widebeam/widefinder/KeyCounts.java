package io.widebeam.widefinder;

import com.google.common.collect.Ordering;
import com.google.common.math.LongMath;
import io.widebeam.batch.BytesVector;
import io.widebeam.bytes.ByteBuilder;
import io.widebeam.bytes.ByteDictionary;
import io.widebeam.bytes.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Sums by key, packed, with no object for a key. */
final class KeyCounts {
  final ByteDictionary keys = new ByteDictionary();
  private long[] counts = new long[16];
  private int[] ids = {};

  /** Adds to a key, which is a range of an array with slack. */
  void add(byte[] data, int from, int to, long count) {
    int id = keys.add(data, from, to);
    if (id == counts.length) {
      counts = Arrays.copyOf(counts, 2 * id);
    }
    counts[id] = LongMath.saturatedAdd(counts[id], count);
  }

  /** Adds 1 to each of the first keys of a vector. */
  void addAll(BytesVector some, int count) {
    if (ids.length < count) {
      ids = new int[some.starts.length];
    }
    keys.addAll(some.data(), some.starts, some.ends, count, ids, 0);
    if (keys.size() > counts.length) {
      counts = Arrays.copyOf(counts, 2 * keys.size());
    }
    for (int i = 0; i < count; i++) {
      counts[ids[i]]++;
    }
  }

  void add(String key, long count) {
    ByteBuilder bytes = new ByteBuilder();
    bytes.append(key);
    add(bytes.array(), 0, bytes.size(), count);
  }

  long count(int id) {
    return counts[id];
  }

  long footprint() {
    return keys.footprint() + (long) Long.BYTES * counts.length;
  }

  /** So many keys with the highest counts; ties by code point. */
  Ranking top(int limit) {
    byte[] data = keys.data();
    Comparator<Integer> order =
        (one, other) ->
            counts[one] != counts[other]
                ? Long.compare(counts[other], counts[one])
                : Arrays.compareUnsigned(
                    data, keys.start(one), keys.end(one), data, keys.start(other), keys.end(other));
    List<Integer> ids =
        Ordering.from(order).leastOf(IntStream.range(0, keys.size()).iterator(), limit);
    ByteBuilder text = new ByteBuilder();
    int[] offsets = new int[ids.size() + 1];
    for (int rank = 0; rank < ids.size(); rank++) {
      text.append(data, keys.start(ids.get(rank)), keys.end(ids.get(rank)));
      offsets[rank + 1] = text.size();
    }
    return new Ranking(
        Arrays.copyOf(text.array(), text.size() + Words.SLACK),
        offsets,
        ids.stream().mapToLong(id -> counts[id]).toArray());
  }
}
