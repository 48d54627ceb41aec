package dev.thymus.scan.injection.model;

import java.nio.ByteBuffer;

/**
 * Words and phrases to concepts, as a perfect hash table ("hash and displace"). It holds
 * fingerprints and no text, and a look-up is two loads with no branch.
 *
 * @param shifts for each bucket, what to add to the slots of its keys
 * @param slots a key's fingerprint, then {@link #OPENS_PHRASE} and its concept's code
 */
public record Lexicon(char[] shifts, int[] slots) {
  public static final int BUCKETS = 1 << 12;
  public static final int SLOTS = 1 << 14;

  /** Set in the entry of each start of a longer phrase. */
  public static final int OPENS_PHRASE = 1 << 8;

  static final int CONCEPT = 0xff;
  private static final int ENTRY = OPENS_PHRASE | CONCEPT;

  /** The keys of a phrase's first word, its first two words, and so on. */
  public static int[] keys(String phrase) {
    Words words = new Words();
    words.split(phrase, 0);
    int[] keys = new int[words.count];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = i == 0 ? words.keys[0] : extend(keys[i - 1], words.keys[i]);
    }
    return keys;
  }

  public static int bucket(int key) {
    return key >>> 20;
  }

  public static int slot(int key, int shift) {
    return ((key >>> 6) + shift) & (SLOTS - 1);
  }

  public static int fingerprint(int key) {
    return (key ^ key << 20) & ~ENTRY;
  }

  static int extend(int phrase, int word) {
    return (Integer.rotateLeft(phrase, 13) + word) * 0x85ebca6b;
  }

  /** A concept's code, perhaps with {@link #OPENS_PHRASE}; 0 for a word that is not known. */
  int find(int key) {
    int difference = slots[slot(key, shifts[bucket(key)])] ^ fingerprint(key);
    return difference & ((difference >>> 9) - 1) >> 31;
  }

  static Lexicon read(ByteBuffer in) {
    Lexicon lexicon = new Lexicon(new char[BUCKETS], new int[SLOTS]);
    in.asCharBuffer().get(lexicon.shifts);
    in.position(in.position() + Character.BYTES * BUCKETS).asIntBuffer().get(lexicon.slots);
    in.position(in.position() + Integer.BYTES * SLOTS);
    return lexicon;
  }

  void write(ByteBuffer out) {
    out.asCharBuffer().put(shifts);
    out.position(out.position() + Character.BYTES * BUCKETS).asIntBuffer().put(slots);
    out.position(out.position() + Integer.BYTES * SLOTS);
  }
}
