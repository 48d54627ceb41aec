package dev.thymus.scan.reply;

import dev.thymus.scan.text.Characters;

/**
 * Reads a text word by word, with a hash of the last five, in which case, accents and punctuation
 * play no part. In scripts without spaces each character is a word of half the weight.
 */
final class Shingles {
  static final int WORDS = 5;

  /** Shifting by this much for each word pushes out all but the last five. */
  private static final int BITS_PER_WORD = 13;

  private static final long MIX = 0x9e3779b97f4a7c15L;

  private long words;
  private int word;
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
    int at = start + 1;
    if (Characters.inWord(text.charAt(start))) {
      for (; at < text.length() && Characters.inWord(text.charAt(at)); at++) {
        hash = hash * 31 + Characters.fold(text.charAt(at));
      }
    }
    end = at;
    word = hash;
    words = (words << BITS_PER_WORD) ^ ((hash * MIX) >>> 32);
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
    return word;
  }

  int weight() {
    return Characters.inWord(text.charAt(start)) ? 2 : 1;
  }

  /** Never 0, and with its lowest bit clear. */
  int hash() {
    return ((int) (((words ^ (words >>> 32)) * MIX) >>> 32) | 2) & ~1;
  }

  private static boolean isLetter(char c) {
    return c < 128 ? Characters.inWord(c) : Character.isLetter(c);
  }
}
