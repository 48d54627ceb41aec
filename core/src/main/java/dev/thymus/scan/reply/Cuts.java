package dev.thymus.scan.reply;

import static dev.thymus.scan.text.Characters.at;

import dev.thymus.scan.text.Characters;

/** Finds where held text can be cut without splitting a word, a link, a number or a key. */
final class Cuts {
  private static final int WRAPPED_LINE = 60;
  private static final int TAIL = 12;
  private static final int UNKNOWN = -1;

  /** So many plain words after the header of a key show that no key follows. */
  private static final int WORDS_OF_PROSE = 4;

  private Cuts() {}

  /** The last place to cut after from, or from itself if there is none. */
  static int last(String text, int from) {
    // Unless a link or a key may begin in the text, only its last few words matter.
    int tail = text.lastIndexOf(' ', text.length() - TAIL) + 1;
    if (tail > from
        && text.indexOf('/', from) < 0
        && text.indexOf('-', from) < 0
        && text.indexOf('=', from) < 0
        && text.indexOf('<', from) < 0) {
      int cut = search(text, tail);
      if (cut > tail) {
        return cut;
      }
    }
    return search(text, from);
  }

  private static int search(String text, int from) {
    int cut = from;
    int word = from;
    int previousLength = UNKNOWN;
    boolean link = false;
    char closer = 0;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > '?' && c < 0x0e00) {
        continue;
      }
      char before = at(text, i - 1);
      if (c <= ' ') {
        if ((c == ' ' || c == '\n' || c == '\t') && !(link && closer != 0)) {
          if (!holdsOn(text, word, i, previousLength)) {
            cut = i + 1;
          }
          previousLength = i > word ? i - word : previousLength;
          word = i + 1;
          link = false;
          closer = 0;
        }
      } else if (c == closer) {
        closer = 0;
      } else if ((c == '/' && before == '/')
          || (c == '(' && before == ']')
          || c == '&'
          || c == '?') {
        link |= c == '/' || c == '(' || closer != 0;
      } else if (closer == 0
          && (((c == '"' || c == '\'') && before == '=') || (c == '<' && before == '('))) {
        closer = c == '<' ? '>' : c;
      } else if (c == '-'
          && (text.startsWith("-----BEGIN ", i) || text.startsWith("PuTTY-User-Key", i - 5))) {
        i = endOfKey(text, i) - 1;
      } else if (!link && needsNoSpace(c)) {
        cut = i + 1;
        word = i + 1;
      }
    }
    return cut;
  }

  /** Whether the word may be a group of a card number, a spaced letter or a line of base64. */
  private static boolean holdsOn(String text, int start, int end, int previousLength) {
    int length = end - start;
    if (text.charAt(end) == '\n') {
      return length >= WRAPPED_LINE && text.substring(start, end).chars().allMatch(Cuts::isBase64);
    }
    if (length == 0 || !Characters.inWord(text.charAt(end - 1))) {
      return false;
    }
    if (length <= 2) {
      return length == 1 || length == previousLength || previousLength == UNKNOWN;
    }
    for (int i = end - 4; i < end; i++) {
      if (!Character.isDigit(at(text, i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isBase64(int c) {
    return Characters.inWord((char) c) || c == '+' || c == '/';
  }

  /** Letters and stops of the scripts that put no spaces between words. */
  private static boolean needsNoSpace(char c) {
    return (c >= 0x3000 && "。，、！？；\u3000".indexOf(c) >= 0)
        || (c >= 0x0e00 && c < 0x10a0)
        || (c >= 0x1780 && c < 0x17b4)
        || (c >= 0x3041 && c < 0x3100)
        || (c >= 0x3400 && c < 0xd7a4);
  }

  /** Where the last line of a key starts, or the prose after its header; else the text's end. */
  private static int endOfKey(String text, int start) {
    int words = 0;
    boolean plain = false;
    for (int i = start + 1; i < text.length(); i++) {
      char c = text.charAt(i);
      if (text.startsWith("-----END ", i)) {
        int close = text.indexOf("-----", i + 5);
        return close < 0 ? text.length() : close + 5;
      }
      if (text.startsWith("Private-MAC: ", i)) {
        return i + "Private-MAC: ".length();
      }
      words += (c == ' ' && plain) || needsNoSpace(c) ? 1 : 0;
      plain = Character.isLowerCase(c) && (plain || at(text, i - 1) == ' ');
      words = c == '\n' ? 0 : words;
      if (words >= WORDS_OF_PROSE) {
        return i;
      }
    }
    return text.length();
  }
}
