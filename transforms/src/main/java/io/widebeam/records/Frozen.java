package io.widebeam.records;

import java.io.Serializable;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value that is serialized once, and read back when it is first needed. The direct runner copies
 * a {@code DoFn} twice for every bundle, and a pass's function describes every input file.
 */
final class Frozen<T extends Serializable> implements Serializable {
  private final byte[] bytes;
  private transient @Nullable T value;

  Frozen(T value) {
    bytes = freeze(value);
  }

  T get() {
    if (value == null) {
      value = Frozen.<T>thaw(bytes);
    }
    return value;
  }

  /** Reads the value back only for the classes that this loads and generates. */
  void preload() {
    thaw(bytes);
  }

  /** The bytes of a value, which must be serializable. */
  static byte[] freeze(Object value) {
    return SerializableUtils.serializeToByteArray((Serializable) value);
  }

  /** The value that has these bytes, which must be of the type that is asked for. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <V> V thaw(byte[] bytes) {
    return (V) SerializableUtils.deserializeFromByteArray(bytes, "a value of the pipeline");
  }
}
