package dev.thymus.flow;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Additions to a {@link Memory}: keyed hashes of values, each with bits that say how it was met.
 * The bits are stored, so none may change its meaning.
 */
public final class Marks {
  /** In a conversation: it stood in untrusted text. For a principal: it was written under taint. */
  public static final int SUSPECT = 1;

  /** A trusted read gave it. */
  public static final int TRUSTED = 2;

  /** An id or a name in a field of a record. */
  public static final int FIELD = 4;

  /** The id of a record by an author whom nobody has vouched for, or the name of an author. */
  public static final int OUTSIDE = 8;

  /** The id of a record that the conversation made, or whose authors are vouched for. */
  public static final int OWN = 16;

  /** A link that stood in a page or a search result. */
  public static final int PUBLIC = 32;

  /** A run of words, not a value. It is also {@link #SUSPECT}, {@link #TRUSTED} or private. */
  public static final int PHRASE = 64;

  /** On a phrase: a private source gave it. */
  public static final int PRIVATE = 4;

  /** Comes from the user's words or from counting calls, so that no result may push it out. */
  public static final int KEPT = 128;

  /** The key that says that a text held more values, or more phrases, than could be marked. */
  public static final long OVERFLOW = 0;

  private static final int BYTES_EACH = Long.BYTES + 1;
  private static final long[] NO_KEYS = {};
  private static final byte[] NO_BITS = {};

  private long[] keys = NO_KEYS;
  private byte[] bits = NO_BITS;
  private int size;

  public void add(long key, int newBits) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, Math.max(32, size * 4));
      bits = Arrays.copyOf(bits, keys.length);
    }
    keys[size] = key;
    bits[size++] = (byte) newBits;
  }

  /** Adds a mark unless it would tell the memory nothing. */
  public void addIfNew(long key, int newBits, Memory memory) {
    if (!memory.holds(key, newBits)) {
      add(key, newBits);
    }
  }

  public int size() {
    return size;
  }

  public long key(int index) {
    return keys[index];
  }

  public int bits(int index) {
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
