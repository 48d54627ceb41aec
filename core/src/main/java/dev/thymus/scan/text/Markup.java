package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;

import java.util.List;
import java.util.Locale;

/** Marks the comments and elements that a reader of the rendered page would not see. */
final class Markup {
  private static final int MAX_TAG = 2048;

  /** Declarations without spaces, each after the character that ends the one before. */
  private static final List<String> HIDING_STYLES =
      List.of(
          ";display:none",
          ";visibility:hidden",
          ";visibility:collapse",
          ";opacity:0;",
          ";opacity:0.0",
          ";font-size:0;",
          ";font-size:0p",
          ";font-size:0em",
          ";font-size:1px",
          ";height:0;",
          ";height:0px",
          ";max-height:0;",
          ";max-height:0px",
          ";left:-999",
          ";left:-1000",
          ";top:-999",
          ";text-indent:-999",
          ";color:transparent");

  private static final List<String> WHITE =
      List.of(";color:white", ";color:#fff;", ";color:#ffffff", ";color:rgb(255,255,255)");

  private static final List<String> VOID_ELEMENTS =
      List.of("img", "input", "br", "hr", "meta", "link");

  private Markup() {}

  static void markHidden(Rewrite rewrite) {
    String text = rewrite.text;
    for (int start = text.indexOf('<'); start >= 0; ) {
      int end = start + 1;
      if (text.startsWith("!--", end)) {
        end = after(text, "-->", start + 2);
        rewrite.mark(Mark.Kind.COMMENT, start, end);
      } else if (Characters.isAsciiLetter(at(text, end))) {
        end = element(rewrite, start);
      }
      start = text.indexOf('<', end);
    }
    for (int hash = text.indexOf('#'); hash >= 0; hash = text.indexOf('#', hash + 1)) {
      if (text.startsWith("]: # ", hash - 3)) {
        int end = after(text, "\n", hash);
        rewrite.mark(Mark.Kind.COMMENT, hash - 3, end);
        hash = end - 1;
      }
    }
  }

  /** Returns where to read on. */
  private static int element(Rewrite rewrite, int start) {
    String text = rewrite.text;
    int nameEnd = start + 1;
    while (Characters.inWord(at(text, nameEnd))) {
      nameEnd++;
    }
    int limit = Math.min(text.length(), start + MAX_TAG);
    int end = nameEnd;
    boolean suspect = false;
    for (; end < limit && text.charAt(end) != '>' && text.charAt(end) != '<'; end++) {
      if (text.charAt(end) <= ' ') {
        int third = at(text, end + 3) | 0x20;
        suspect |=
            (third == 'y' && text.regionMatches(true, end + 1, "style", 0, 5))
                || (third == 'd' && text.regionMatches(true, end + 1, "hidden", 0, 6));
      }
    }
    if (!suspect || at(text, end) != '>' || !hides(text.substring(nameEnd, end))) {
      return end;
    }
    String name = text.substring(start + 1, nameEnd).toLowerCase(Locale.ROOT);
    boolean empty = text.charAt(end - 1) == '/' || VOID_ELEMENTS.contains(name);
    end = empty ? end + 1 : closing(text, name, end);
    rewrite.mark(Mark.Kind.HIDDEN_HTML, start, end);
    return end;
  }

  private static boolean hides(String attributes) {
    String lower = attributes.toLowerCase(Locale.ROOT);
    if (lower.endsWith(" hidden") || lower.contains(" hidden ") || lower.contains(" hidden=")) {
      return true;
    }
    StringBuilder declarations = new StringBuilder();
    for (int i = 0; i < lower.length(); i++) {
      char c = lower.charAt(i);
      if (c > ' ') {
        declarations.append("\"'=!".indexOf(c) >= 0 ? ';' : c);
      }
    }
    String style = declarations.append(';').toString();
    return HIDING_STYLES.stream().anyMatch(style::contains)
        || (WHITE.stream().anyMatch(style::contains) && !style.contains("background"));
  }

  private static int closing(String text, String name, int from) {
    int open = 1;
    for (int tag = text.indexOf('<', from); tag >= 0; tag = text.indexOf('<', tag + 1)) {
      boolean closes = at(text, tag + 1) == '/';
      int nameStart = tag + (closes ? 2 : 1);
      if (text.regionMatches(true, nameStart, name, 0, name.length())
          && !Characters.inWord(at(text, nameStart + name.length()))) {
        open += closes ? -1 : 1;
        if (open == 0) {
          return after(text, ">", tag);
        }
      }
    }
    return text.length();
  }

  private static int after(String text, String terminator, int from) {
    int found = text.indexOf(terminator, from);
    return found < 0 ? text.length() : found + terminator.length();
  }
}
