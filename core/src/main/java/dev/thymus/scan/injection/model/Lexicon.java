package dev.thymus.scan.injection.model;

import java.nio.ByteBuffer;

/**
 * Words and phrases to concepts, as a perfect hash table ("hash and displace"). It holds
 * fingerprints and no text, and a look-up is two loads with no branch.
 *
 * @param shifts for each bucket, what to mix into its keys so that each finds a free slot
 * @param slots a key's fingerprint, then {@link #OPENS_PHRASE} and its concept's code
 * @param pairs a Bloom filter of the first two words of each phrase
 */
public record Lexicon(char[] shifts, int[] slots, int[] pairs) {
  public static final int BUCKETS = 1 << 12;
  public static final int SLOTS = 1 << 14;
  static final int PAIR_INTS = 1 << 12;

  /** Set in the entry of two or more words that start a longer phrase. */
  public static final int OPENS_PHRASE = 1 << 8;

  private static final int ENTRY = OPENS_PHRASE | 0xff;

  public Lexicon() {
    this(new char[BUCKETS], new int[SLOTS], new int[PAIR_INTS]);
  }

  /** The keys of a phrase's first word, its first two words, and so on. */
  public static int[] keys(String phrase) {
    Words words = new Words();
    words.split(phrase, 0);
    int[] keys = new int[words.count];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = i == 0 ? words.key(0) : extend(keys[i - 1], words.key(i));
    }
    return keys;
  }

  public static int bucket(int key) {
    return key >>> 20;
  }

  public static int slot(int key, int shift) {
    return ((key + shift * 0x27d4eb2f) * (key | 1)) >>> 18;
  }

  public static int fingerprint(int key) {
    return (key ^ key << 20) & ~ENTRY;
  }

  /** Takes the key of a phrase's first two words. */
  public void addPair(int key) {
    pairs[key >>> 20] |= 1 << (key >>> 15);
  }

  /** 0 if no phrase starts with these two words, and otherwise 1. */
  int opensPhrase(int first, int second) {
    int key = extend(first, second);
    return pairs[key >>> 20] >>> (key >>> 15) & 1;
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
    Lexicon lexicon = new Lexicon();
    in.asCharBuffer().get(lexicon.shifts);
    in.position(in.position() + Character.BYTES * BUCKETS)
        .asIntBuffer()
        .get(lexicon.slots)
        .get(lexicon.pairs);
    in.position(in.position() + Integer.BYTES * (SLOTS + PAIR_INTS));
    return lexicon;
  }

  void write(ByteBuffer out) {
    out.asCharBuffer().put(shifts);
    out.position(out.position() + Character.BYTES * BUCKETS).asIntBuffer().put(slots).put(pairs);
    out.position(out.position() + Integer.BYTES * (SLOTS + PAIR_INTS));
  }
}
