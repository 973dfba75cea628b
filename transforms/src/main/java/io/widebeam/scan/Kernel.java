package io.widebeam.scan;

/**
 * Turns blocks of 64 bytes into masks, with the first byte as the lowest bit.
 *
 * <p>Each method sets {@code masks[block]} for the blocks from {@code from} up to {@code to}. Block
 * n starts at index 64 n of the array. The values that are looked for are ASCII.
 */
interface Kernel {
  int BLOCK = Long.SIZE;

  /** Marks the bytes that have one of two values, which may be the same. */
  void markEither(byte[] data, int from, int to, byte one, byte other, long[] masks);

  /** Marks each byte {@code first} that has a byte {@code last} at a distance after it. */
  void markPairs(byte[] data, int from, int to, byte first, int distance, byte last, long[] masks);

  /** Marks the bytes above 127. */
  void markNonAscii(byte[] data, int from, int to, long[] masks);
}
