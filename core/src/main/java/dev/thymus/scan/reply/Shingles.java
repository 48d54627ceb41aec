package dev.thymus.scan.reply;

import dev.thymus.scan.text.Characters;

/**
 * Reads a text word by word, with a hash of the last five, in which case, accents and punctuation
 * play no part. In scripts without spaces each character is a word of half the weight.
 */
final class Shingles {
  static final int WORDS = 5;

  private final int[] words = new int[WORDS];
  private int count;
  private String text = "";
  private int start;
  private int end;

  /** Goes on with another text, as if it followed the last. */
  void read(String next, int from) {
    text = next;
    end = from;
  }

  /** Moves to the next word, if there is one. */
  boolean next() {
    start = end;
    while (start < text.length() && !isLetter(text.charAt(start))) {
      start++;
    }
    if (start == text.length()) {
      return false;
    }
    int hash = Characters.fold(text.charAt(start));
    for (end = start + 1; !Characters.atWordEdge(text, end); end++) {
      hash = hash * 31 + Characters.fold(text.charAt(end));
    }
    words[count++ % WORDS] = hash;
    return true;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** The hash of the current word, which for a plain one is that of its lower-case string. */
  int word() {
    return words[(count - 1) % WORDS];
  }

  int weight() {
    return Characters.inWord(text.charAt(start)) ? 2 : 1;
  }

  /** Never 0, and with its lowest bit clear. */
  int hash() {
    long hash = 0;
    for (int i = 0; i < WORDS; i++) {
      hash = (hash + words[(count + i) % WORDS]) * 0x9e3779b97f4a7c15L;
    }
    return ((int) (hash >>> 32) | 2) & ~1;
  }

  private static boolean isLetter(char c) {
    return c < 128 ? Characters.inWord(c) : Character.isLetter(c);
  }
}
