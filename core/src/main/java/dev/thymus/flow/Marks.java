package dev.thymus.flow;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Additions to a {@link Memory}: keyed hashes of values, each with bits that say how it was met.
 */
public final class Marks {
  private static final int BYTES_EACH = Long.BYTES + 1;

  private long[] keys = new long[0];
  private byte[] bits = new byte[0];
  private int size;

  public void add(long key, int newBits) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, Math.max(8, size * 2));
      bits = Arrays.copyOf(bits, keys.length);
    }
    keys[size] = key;
    bits[size++] = (byte) newBits;
  }

  public int size() {
    return size;
  }

  long key(int index) {
    return keys[index];
  }

  int bits(int index) {
    return bits[index] & 0xff;
  }

  /** The stored form, which later versions must go on reading. */
  public byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(size * BYTES_EACH);
    for (int i = 0; i < size; i++) {
      out.putLong(keys[i]).put(bits[i]);
    }
    return out.array();
  }

  public static Marks fromBytes(byte[] bytes) {
    Marks marks = new Marks();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      marks.add(in.getLong(), in.get());
    }
    return marks;
  }
}
