package dev.thymus.scan.shell;

/** The backslash escapes of {@code $'...'}, printf and {@code echo -e}. */
public final class Escapes {
  private static final String LETTERS = "abefnrtv\\'\"";
  private static final String VALUES = "\007\b\033\f\n\r\t\013\\'\"";

  private Escapes() {}

  /** Decodes letters, octal, hexadecimal and Unicode escapes, and leaves any other as it is. */
  public static String decode(String text) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c != '\\' || at == text.length()) {
        out.append(c);
        continue;
      }
      char kind = text.charAt(at);
      int letter = LETTERS.indexOf(kind);
      if (letter >= 0) {
        out.append(VALUES.charAt(letter));
        at++;
      } else {
        at =
            switch (kind) {
              case 'x' -> number(text, at, 1, 2, 16, out);
              case 'u' -> number(text, at, 1, 4, 16, out);
              case 'U' -> number(text, at, 1, 8, 16, out);
              default -> number(text, at, 0, 3, 8, out);
            };
      }
    }
    return out.toString();
  }

  private static int number(
      String text, int start, int prefix, int digits, int radix, StringBuilder out) {
    int first = start + prefix;
    int end = first;
    while (end < Math.min(text.length(), first + digits)
        && Character.digit(text.charAt(end), radix) >= 0) {
      end++;
    }
    long value = end == first ? -1 : Long.parseLong(text, first, end, radix);
    if (value < 0 || value > Character.MAX_CODE_POINT) {
      out.append('\\');
      return start;
    }
    out.appendCodePoint((int) (radix == 8 ? value & 0xff : value));
    return end;
  }
}
