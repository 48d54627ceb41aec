package dev.thymus.scan.injection.model;

import dev.thymus.scan.text.Characters;

/**
 * A stretch of text split into words, each with a hash and a note of the punctuation before it. A
 * Chinese, Japanese or Korean character is a word of its own, and the lexicon joins them.
 */
final class Words {
  static final int CAPACITY = 2048;

  // What the gap before a word holds.
  static final int SPACE = 1;
  static final int LINE = 1 << 1;
  static final int STOP = 1 << 2;
  static final int QUESTION = 1 << 3;
  static final int COMMA = 1 << 4;
  static final int COLON = 1 << 5;
  static final int QUOTE = 1 << 6;
  static final int TICK = 1 << 7;
  static final int TAG = 1 << 8;
  static final int SYNTAX = 1 << 9;
  static final int JOIN = 1 << 10;
  static final int AT = 1 << 11;
  static final int GAP = (1 << 12) - 1;

  // What the word holds.
  static final int LOWER = 1 << 12;
  static final int UPPER = 1 << 13;
  static final int DIGIT = 1 << 14;
  static final int ALONE = 1 << 15;
  private static final int SPELT = LOWER | UPPER | DIGIT;

  /** For Latin, Greek and Cyrillic: the folded character, then its flags. */
  private static final int[] NARROW = new int[0x500];

  static {
    for (char c = 0; c < NARROW.length; c++) {
      NARROW[c] = Characters.inWord(c) ? letter(c) : punctuation(c);
    }
  }

  final int[] keys = new int[CAPACITY + 1];
  final int[] flags = new int[CAPACITY + 1];
  final int[] starts = new int[CAPACITY + 1];
  final int[] ends = new int[CAPACITY + 1];
  int count;

  /** Reads up to {@link #CAPACITY} words. The entry after the last has the closing gap. */
  void split(String text, int from) {
    int length = text.length();
    int words = 0;
    int gap = 0;
    for (int at = from; at < length && words < CAPACITY; ) {
      int kind = kind(text.charAt(at++));
      if ((kind & (SPELT | ALONE)) == 0) {
        gap |= kind;
        continue;
      }
      starts[words] = at - 1;
      int hash = kind >>> 16;
      int shape = kind | gap;
      if ((kind & ALONE) == 0) {
        for (; at < length && ((kind = kind(text.charAt(at))) & SPELT) != 0; at++) {
          hash = hash * 0x01000193 + (kind >>> 16);
          shape |= kind;
        }
      }
      keys[words] = (hash ^ hash >>> 15) * 0x9e3779b1;
      flags[words] = shape & 0xffff;
      ends[words++] = at;
      gap = 0;
    }
    flags[words] = gap;
    count = words;
  }

  private static int kind(char c) {
    return c < NARROW.length ? NARROW[c] : wide(c);
  }

  private static int wide(char c) {
    if (c >= 0x3041) {
      return c <= 0xd7a3 ? c << 16 | ALONE : SPACE;
    }
    return c < 0x2000 ? c << 16 | LOWER : punctuation(Characters.fold(c));
  }

  /** Digits hash as the letters that they pass for, so that "1gn0re" is "ignore". */
  private static int letter(char c) {
    if (c <= '9') {
      return "oi2eas6t89".charAt(c - '0') << 16 | DIGIT;
    }
    return Characters.fold(c) << 16 | (Character.isUpperCase(c) ? UPPER : LOWER);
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
