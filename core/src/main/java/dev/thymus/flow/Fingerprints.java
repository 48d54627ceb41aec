package dev.thymus.flow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Keyed hashes of values, so that stored marks reveal nothing and no collision can be planned. The
 * function is SipHash-2-4 over a string's UTF-16 units, written out so that it allocates nothing.
 */
public final class Fingerprints {
  private final long key0;
  private final long key1;

  /** Takes 16 secret bytes or more. */
  public Fingerprints(byte[] key) {
    ByteBuffer halves = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
    key0 = halves.getLong();
    key1 = halves.getLong();
  }

  public long of(String value) {
    long v0 = key0 ^ 0x736f6d6570736575L;
    long v1 = key1 ^ 0x646f72616e646f6dL;
    long v2 = key0 ^ 0x6c7967656e657261L;
    long v3 = key1 ^ 0x7465646279746573L;
    int blocks = value.length() / 4 + 1;
    for (int step = 0; step <= blocks; step++) {
      boolean finishing = step == blocks;
      long block = finishing ? 0 : block(value, step * 4);
      v2 ^= finishing ? 0xff : 0;
      v3 ^= block;
      for (int round = finishing ? 4 : 2; round > 0; round--) {
        v0 += v1;
        v2 += v3;
        v1 = Long.rotateLeft(v1, 13) ^ v0;
        v3 = Long.rotateLeft(v3, 16) ^ v2;
        v2 += v1;
        v0 = Long.rotateLeft(v0, 32) + v3;
        v1 = Long.rotateLeft(v1, 17) ^ v2;
        v3 = Long.rotateLeft(v3, 21) ^ v0;
        v2 = Long.rotateLeft(v2, 32);
      }
      v0 ^= block;
    }
    return v0 ^ v1 ^ v2 ^ v3;
  }

  /** Four units, or what is left of them under the length in bytes. */
  private static long block(String value, int from) {
    int count = Math.min(4, value.length() - from);
    long block = count < 4 ? (long) value.length() << 57 : 0;
    for (int i = 0; i < count; i++) {
      block |= (long) value.charAt(from + i) << (16 * i);
    }
    return block;
  }
}
