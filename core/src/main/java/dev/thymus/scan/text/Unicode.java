package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.text.Normalizer;

/** Compatibility forms, combining marks, and characters that take up no room. */
final class Unicode {
  private static final char ESCAPE = 0x1b;
  private static final char RIGHT_TO_LEFT_OVERRIDE = 0x202e;
  private static final char POP_DIRECTION = 0x202c;
  private static final int TAGS = 0xe0000;
  private static final int SELECTORS = 0xe0100;
  private static final int BLACK_FLAG = 0x1f3f4;

  /** The tags of a regional flag, such as Scotland's, spell at most this much. */
  private static final int FLAG_TAGS = 6;

  /** Longer than what emoji, joining scripts and direction marks need. */
  private static final int LONG_RUN = 6;

  /** A few ligatures spell whole phrases, which would let a text grow eighteenfold. */
  private static final int MAX_EXPANSION = 4;

  private Unicode() {}

  static void rewrite(Rewrite rewrite, int start) {
    char c = rewrite.text.charAt(start);
    if (Characters.plain(c) != 0) {
      rewrite.replace(start, Characters.plain(c));
    } else if (c == ESCAPE) {
      Terminal.strip(rewrite, start);
    } else if (isInvisible(rewrite.text.codePointAt(start))) {
      invisible(rewrite, start);
    } else if (Characters.kind(c) == Characters.COMBINING) {
      combining(rewrite, start);
    } else {
      compatible(rewrite, start);
    }
  }

  private static void compatible(Rewrite rewrite, int start) {
    int codePoint = rewrite.text.codePointAt(start);
    int end = start + Character.charCount(codePoint);
    int letter = (codePoint - 0x1f150) % 32;
    if (codePoint >= 0x1f150 && codePoint <= 0x1f189 && letter < 26) {
      // White letters on black circles and squares have no decomposition.
      rewrite.replace(start, end, Character.toString('A' + letter));
    } else if (codePoint < 0x1f300 || codePoint >= 0x1fb00) {
      normalise(rewrite, start, end);
    }
  }

  private static void combining(Rewrite rewrite, int start) {
    String text = rewrite.text;
    int end = start;
    while (Characters.kind(at(text, end)) == Characters.COMBINING) {
      end++;
    }
    char base = at(text, start - 1);
    if (base < 128 || Characters.isLatin(base) || end - start > LONG_RUN) {
      rewrite.replace(start, end, "");
    } else if (start > rewrite.read() && !Character.isSurrogate(base)) {
      normalise(rewrite, start - 1, end);
    }
    rewrite.skipTo(end);
  }

  private static void normalise(Rewrite rewrite, int start, int end) {
    String before = rewrite.text.substring(start, end);
    String after = Normalizer.normalize(before, Normalizer.Form.NFKC);
    if (!after.equals(before) && after.length() <= MAX_EXPANSION * before.length()) {
      rewrite.replace(start, end, after);
    }
  }

  private static void invisible(Rewrite rewrite, int start) {
    String text = rewrite.text;
    ByteArrayOutputStream carried = new ByteArrayOutputStream(0);
    boolean override = false;
    int end = start;
    while (end < text.length()
        && text.charAt(end) != ESCAPE
        && isInvisible(text.codePointAt(end))) {
      int codePoint = text.codePointAt(end);
      if (codePoint >= TAGS + ' ' && codePoint <= TAGS + '~') {
        carried.write(codePoint - TAGS);
      } else if (codePoint >= SELECTORS) {
        carried.write(codePoint - SELECTORS + 16);
      }
      override |= codePoint == RIGHT_TO_LEFT_OVERRIDE;
      end += Character.charCount(codePoint);
    }
    int before = start == 0 ? '\n' : text.codePointBefore(start);
    int honest = before == BLACK_FLAG ? FLAG_TAGS : Character.isIdeographic(before) ? 1 : 0;
    if (carried.size() > honest) {
      rewrite.decoded(Mark.Kind.SMUGGLED, start, end, carried.toString(UTF_8));
    } else if (override) {
      reversed(rewrite, start, end);
    } else if (carried.size() == 0
        && (end - start >= LONG_RUN || (inWord(at(text, start - 1)) && inWord(at(text, end))))) {
      rewrite.mark(Mark.Kind.INVISIBLE, start, end);
    }
    rewrite.replace(start, end, "");
  }

  private static void reversed(Rewrite rewrite, int start, int from) {
    int end = from;
    for (char c = at(rewrite.text, end);
        c != '\n' && c != POP_DIRECTION && c != RIGHT_TO_LEFT_OVERRIDE;
        c = at(rewrite.text, end)) {
      end++;
    }
    String shown = new StringBuilder().append(rewrite.text, from, end).reverse().toString();
    rewrite.decoded(Mark.Kind.BIDI, start, end, shown);
  }

  private static boolean inWord(char c) {
    return Characters.inWord(c) || Characters.kind(c) == Characters.IDEOGRAPH;
  }

  private static boolean isInvisible(int codePoint) {
    if (Character.isBmpCodePoint(codePoint)) {
      return Characters.kind((char) codePoint) == Characters.INVISIBLE;
    }
    return (codePoint >= TAGS && codePoint < SELECTORS + 240)
        || Character.getType(codePoint) == Character.FORMAT;
  }
}
