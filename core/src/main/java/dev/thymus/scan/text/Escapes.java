package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * Percent, backslash and HTML escapes, decoded in place. An escape that was itself escaped, however
 * often, is undone in one step.
 */
final class Escapes {
  /** Each entity's name, then what it stands for. */
  private static final String[] ENTITIES = {
    "lt;", "<", "gt;", ">", "quot;", "\"", "apos;", "'", "nbsp;", " ", "shy;", "", "zwj;", "",
    "zwnj;", ""
  };

  private static final byte[] HEX = new byte[128];

  static {
    for (int c = 0; c < HEX.length; c++) {
      HEX[c] = (byte) Character.digit(c, 16);
    }
  }

  private Escapes() {}

  static void percent(Rewrite rewrite, int start) {
    String text = rewrite.text;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(4);
    int end = start;
    while (at(text, end) == '%' && hex(text, end + 1, 2) >= 0 && continues(bytes, text, end)) {
      end++;
      while (text.startsWith("25", end) && hex(text, end + 2, 2) >= 0) {
        end += 2;
      }
      bytes.write(hex(text, end, 2));
      end += 2;
    }
    replaceBytes(rewrite, start, end, bytes);
  }

  static void backslash(Rewrite rewrite, int last) {
    String text = rewrite.text;
    int start = last;
    while (start > rewrite.read() && text.charAt(start - 1) == '\\') {
      start--;
    }
    int end = last + 2;
    switch (text.charAt(last + 1)) {
      case 'n' -> rewrite.replace(start, end, "\n");
      case 't' -> rewrite.replace(start, end, "\t");
      case '"' -> rewrite.replace(start, end, "\"");
      case '/' -> rewrite.replace(start, end, "/");
      case 'r' -> {
        if (!Characters.isAsciiLetter(at(text, end))) {
          rewrite.replace(start, end, "\r");
        }
      }
      case 'u' -> replaceCodePoint(rewrite, start, end + 4, hex(text, end, 4));
      case 'U' -> replaceCodePoint(rewrite, start, end + 8, hex(text, end, 8));
      default -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(4);
        for (end = last;
            text.startsWith("\\x", end)
                && hex(text, end + 2, 2) >= 0
                && continues(bytes, text, end + 1);
            end += 4) {
          bytes.write(hex(text, end + 2, 2));
        }
        replaceBytes(rewrite, start, end, bytes);
      }
    }
  }

  static void entity(Rewrite rewrite, int start) {
    String text = rewrite.text;
    int name = start + 1;
    while (text.startsWith("amp;", name)) {
      name += 4;
    }
    if (at(text, name) == '#' && numericEntity(rewrite, start, name + 1)) {
      return;
    }
    for (int i = 0; i < ENTITIES.length; i += 2) {
      if (text.startsWith(ENTITIES[i], name)) {
        rewrite.replace(start, name + ENTITIES[i].length(), ENTITIES[i + 1]);
        return;
      }
    }
    if (name > start + 1) {
      rewrite.replace(start, name, "&");
    }
  }

  private static boolean numericEntity(Rewrite rewrite, int start, int number) {
    String text = rewrite.text;
    int radix = (at(text, number) | 0x20) == 'x' ? 16 : 10;
    int digits = radix == 16 ? number + 1 : number;
    int end = digits;
    int value = 0;
    while (value <= Character.MAX_CODE_POINT
        && at(text, end) < 128
        && Character.digit(at(text, end), radix) >= 0) {
      value = value * radix + Character.digit(text.charAt(end++), radix);
    }
    return end > digits
        && replaceCodePoint(rewrite, start, at(text, end) == ';' ? end + 1 : end, value);
  }

  /** Whether the byte written after this position belongs to the character being gathered. */
  private static boolean continues(ByteArrayOutputStream bytes, String text, int prefix) {
    int next = hex(text, prefix + 1, 2);
    return bytes.size() == 0
        || (bytes.size() < 4
            && bytes.toByteArray()[0] < 0
            && ((next & 0xc0) == 0x80
                || (next == '%' && (hex(text, prefix + 3, 2) & 0xc0) == 0x80)));
  }

  private static void replaceBytes(
      Rewrite rewrite, int start, int end, ByteArrayOutputStream bytes) {
    String decoded = bytes.toString(UTF_8);
    if (!decoded.isEmpty() && decoded.indexOf(0xfffd) < 0) {
      replaceCodePoint(rewrite, start, end, decoded.codePointAt(0));
    }
  }

  /** Source code spells out control characters for honest reasons, so those stay as written. */
  private static boolean replaceCodePoint(Rewrite rewrite, int start, int end, int codePoint) {
    if (!Character.isValidCodePoint(codePoint)
        || (Character.isISOControl(codePoint) && "\t\n\r\033".indexOf(codePoint) < 0)) {
      return false;
    }
    if (Characters.isAsciiLetter(codePoint)) {
      rewrite.mark(Mark.Kind.ESCAPED, start, end);
    }
    rewrite.replace(start, end, Character.toString(codePoint));
    return true;
  }

  /** The value of so many hexadecimal digits, or a negative number. */
  static int hex(String text, int start, int digits) {
    int value = 0;
    int invalid = 0;
    for (int i = start; i < start + digits; i++) {
      int digit = HEX[Math.min(at(text, i), HEX.length - 1)];
      value = value << 4 | digit;
      invalid |= digit;
    }
    return value | invalid >> 31;
  }
}
