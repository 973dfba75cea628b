package io.widebeam.records;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.jspecify.annotations.Nullable;

/** Java serialization that finds a user's classes, and needs no {@code equals} of them. */
final class SerializingCoder extends CustomCoder<Object> {
  @Override
  public void encode(Object value, OutputStream out) throws IOException {
    ByteArrayCoder.of().encode(Frozen.freeze(value), out);
  }

  @Override
  public Object decode(InputStream in) throws IOException {
    return Frozen.thaw(ByteArrayCoder.of().decode(in));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SerializingCoder;
  }

  @Override
  public int hashCode() {
    return SerializingCoder.class.hashCode();
  }
}
