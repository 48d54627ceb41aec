package dev.thymus.scan.injection.model;

import dev.thymus.scan.text.Characters;
import java.util.Arrays;

/**
 * A stretch of text split into words, each with a hash and a note of the punctuation before it. A
 * Chinese, Japanese or Korean character is a word of its own, and the lexicon joins them.
 */
final class Words {
  static final int CAPACITY = 2048;

  // What the gap before a word holds. The first six never end a sentence.
  static final int SPACE = 1;
  static final int JOIN = 1 << 1;
  static final int COMMA = 1 << 2;
  static final int TICK = 1 << 3;
  static final int SYNTAX = 1 << 4;
  static final int COLON = 1 << 5;
  static final int MILD = (1 << 6) - 1;
  static final int LINE = 1 << 6;
  static final int STOP = 1 << 7;
  static final int QUESTION = 1 << 8;
  static final int QUOTE = 1 << 9;
  static final int TAG = 1 << 10;
  static final int AT = 1 << 11;
  static final int GAP = (1 << 12) - 1;

  // What the word holds.
  static final int SHAPE_SHIFT = 12;
  static final int LOWER = 1 << 12;
  static final int UPPER = 1 << 13;
  static final int DIGIT = 1 << 14;
  static final int ALONE = 1 << 15;

  // A character's kind: these two bits, its folded form from bit 32, and its flags from bit 0.
  private static final long SPELT = 1L << 63;
  private static final long BETWEEN = 1L << 62;

  /** The kinds of all characters before Hiragana. */
  private static final long[] KINDS = new long[0x3041];

  /** Characters are copied out of the text this many at a time. */
  private static final int BLOCK = 1024;

  static {
    Arrays.fill(KINDS, BETWEEN | SPACE);
    for (char c = 0; c < 0x500; c++) {
      KINDS[c] = Characters.inWord(c) ? letter(c) : BETWEEN | punctuation(c);
    }
    for (char c = 0x500; c < 0x2000; c++) {
      KINDS[c] = SPELT | (long) c << 32 | LOWER;
    }
    for (char c : "。、‘’“”„「」".toCharArray()) {
      KINDS[c] = BETWEEN | punctuation(Characters.fold(c));
    }
  }

  private final int[] hashes = new int[CAPACITY + 1];

  /** For each word: the place of its last character, then its flags. */
  private final long[] notes = new long[CAPACITY + 1];

  private final char[] block = new char[BLOCK];
  private String text = "";
  private long previous;
  int count;

  /** Reads up to {@link #CAPACITY} words. The entry after the last has the closing gap. */
  void split(String text, int from) {
    this.text = text;
    count = 0;
    hashes[0] = 0;
    notes[0] = 0;
    previous = BETWEEN;
    for (int at = from; at < text.length() && count < CAPACITY; ) {
      int length = Math.min(Math.min(BLOCK, text.length() - at), CAPACITY - count);
      text.getChars(at, at + length, block, 0);
      splitBlock(at, length);
      at += length;
    }
    if (count < CAPACITY && previous >>> 62 != 1) {
      notes[++count] = 0;
    }
    notes[count] &= GAP;
  }

  /** Every character rewrites its word's entry: a mispredicted branch at each word costs more. */
  private void splitBlock(int at, int length) {
    char[] block = this.block;
    int[] hashes = this.hashes;
    long[] notes = this.notes;
    int word = count;
    int hash = hashes[word];
    long note = (notes[word] & 0xffff) | (at - 1L) << 32;
    long previous = this.previous;
    for (int i = 0; i < length; i++) {
      long kind = kind(block[i]);
      // All ones unless the last character ended a word.
      int goesOn = (int) (((kind & previous) | previous << 1) >> 63);
      word += goesOn + 1;
      hash = (hash & goesOn) * 0x01000193 + (char) (kind >>> 32);
      note = ((note & (goesOn | -1L << 32)) | (char) kind) + (1L << 32);
      hashes[word] = hash;
      notes[word] = note;
      previous = kind;
    }
    this.previous = previous;
    count = word;
  }

  int key(int word) {
    return hashes[word] * 0x9e3779b1;
  }

  int flags(int word) {
    return (int) notes[word];
  }

  int end(int word) {
    return (int) (notes[word] >>> 32) + 1;
  }

  int start(int word) {
    int start = end(word) - 1;
    while ((flags(word) & ALONE) == 0 && (kind(at(start - 1)) & SPELT) != 0) {
      start--;
    }
    return start;
  }

  /** The character at a position, or a line break outside the text. */
  char at(int position) {
    return position >= 0 && position < text.length() ? text.charAt(position) : '\n';
  }

  char before(int word) {
    return at(start(word) - 1);
  }

  private static long kind(char c) {
    if (c < KINDS.length) {
      return KINDS[c];
    }
    return c <= 0xd7a3 ? (long) c << 32 | ALONE : BETWEEN | SPACE;
  }

  /** Digits hash as the letters that they pass for, so that "1gn0re" is "ignore". */
  private static long letter(char c) {
    if (c <= '9') {
      return SPELT | (long) "oi2eas6t89".charAt(c - '0') << 32 | DIGIT;
    }
    return SPELT | (long) Characters.fold(c) << 32 | (Character.isUpperCase(c) ? UPPER : LOWER);
  }

  private static int punctuation(char c) {
    return switch (c) {
      case '\n', '\r' -> LINE | SPACE;
      case '.', '!' -> STOP;
      case '。' -> STOP | SPACE;
      case '?' -> STOP | QUESTION;
      case ',', '、' -> COMMA;
      case ':' -> COLON;
      case '"', '\'', '«', '»', '„', '「', '」' -> QUOTE;
      case '`' -> TICK;
      case '<' -> TAG;
      case '=', ';', '{', '}', '|' -> SYNTAX;
      case '_', '/', '&' -> JOIN;
      case '@' -> AT;
      case '-', '*', '(', ')', '[', ']', '%', '+', '~', '\\' -> 0;
      default -> SPACE;
    };
  }
}
