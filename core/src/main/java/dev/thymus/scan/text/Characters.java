package dev.thymus.scan.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** What the scanners know of each UTF-16 unit, from tables that {@link CharacterTables} wrote. */
public final class Characters {
  static final String RESOURCE = "characters.table";
  static final int UNITS = 1 << 16;

  /** No letter past this one is folded. */
  static final int FOLDED_UNITS = 0x2000;

  // An ASCII character is its own kind.
  static final int OTHER = 128;
  static final int ACCENTED = 129;
  static final int LOOKALIKE = 130;
  static final int ALPHABETIC = 131;
  static final int IDEOGRAPH = 132;
  static final int INVISIBLE = 133;
  static final int COMBINING = 134;
  static final int COMPATIBLE = 135;
  static final int KINDS = 136;

  private static final byte[] KIND = new byte[UNITS];
  private static final char[] PLAIN = new char[UNITS];
  private static final char[] FOLDED = new char[FOLDED_UNITS];

  private static final boolean[] IN_WORD = new boolean[256];

  static {
    for (int kind = 0; kind <= ALPHABETIC; kind++) {
      IN_WORD[kind] = kind >= ACCENTED || isDigit(kind) || isAsciiLetter(kind);
    }
    ByteBuffer tables = built(Characters.class, RESOURCE);
    tables.get(KIND).asCharBuffer().get(PLAIN).get(FOLDED);
  }

  private Characters() {}

  /** Reads a table that the build wrote beside a class. */
  public static ByteBuffer built(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(name + " is missing: Maven writes it in process-classes");
      }
      return ByteBuffer.wrap(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lower case, without the accents of Latin letters and with straight quotes. */
  public static char fold(char c) {
    if (c < FOLDED_UNITS) {
      return FOLDED[c];
    }
    return c == '‘' || c == '’' ? '\'' : c == '“' || c == '”' ? '"' : c;
  }

  /** Whether this is a digit, or a letter of a script that puts spaces between its words. */
  public static boolean inWord(char c) {
    return IN_WORD[kind(c)];
  }

  /** Whether a position is anywhere but in the middle of a word. */
  public static boolean atWordEdge(String text, int at) {
    return at == 0
        || at == text.length()
        || !inWord(text.charAt(at - 1))
        || !inWord(text.charAt(at));
  }

  static int kind(char c) {
    return KIND[c] & 0xff;
  }

  /** The one character that a compatibility form or a look-alike stands for, or 0. */
  static char plain(char c) {
    return PLAIN[c];
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isAsciiLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  static boolean isLatin(char c) {
    return isAsciiLetter(c) || kind(c) == ACCENTED;
  }

  static boolean isAlphabetic(char c) {
    return isAsciiLetter(c) || (kind(c) >= ACCENTED && kind(c) <= ALPHABETIC);
  }

  /** The character at a position, or a line break outside the text. */
  public static char at(String text, int position) {
    return position >= 0 && position < text.length() ? text.charAt(position) : '\n';
  }
}
