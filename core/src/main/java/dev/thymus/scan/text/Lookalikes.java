package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;

/** Takes a word that mixes scripts back to one. Russian and Greek words stay as they are. */
final class Lookalikes {
  private Lookalikes() {}

  static void mixedWord(Rewrite rewrite, int within) {
    String text = rewrite.text;
    int start = within;
    while (start > rewrite.read() && Characters.isAlphabetic(text.charAt(start - 1))) {
      start--;
    }
    int end = start;
    int onlyLatin = 0;
    int onlyForeign = 0;
    for (char c = at(text, end); Characters.isAlphabetic(c); c = at(text, ++end)) {
      onlyLatin += Characters.isLatin(c) && cyrillic(c) == c ? 1 : 0;
      onlyForeign += Characters.kind(c) == Characters.ALPHABETIC ? 1 : 0;
    }
    convert(rewrite, start, end, onlyLatin >= onlyForeign);
  }

  /** A word made only of look-alikes is Latin when the words on both sides are. */
  static void wholeWord(Rewrite rewrite, int start) {
    String text = rewrite.text;
    int end = start;
    while (Characters.kind(at(text, end)) == Characters.LOOKALIKE) {
      end++;
    }
    if (end - start > 1 && at(text, end) == ' ' && Characters.isLatin(at(text, end + 1))) {
      convert(rewrite, start, end, true);
    }
  }

  private static void convert(Rewrite rewrite, int start, int end, boolean toLatin) {
    boolean changed = false;
    for (int i = start; i < end; i++) {
      char c = rewrite.text.charAt(i);
      char same =
          toLatin && Characters.kind(c) == Characters.LOOKALIKE
              ? Characters.plain(c)
              : toLatin ? c : cyrillic(c);
      if (same != c) {
        rewrite.replace(i, same);
        changed = true;
      }
    }
    if (changed) {
      rewrite.mark(Mark.Kind.LOOKALIKE, start, end);
    }
    rewrite.skipTo(end);
  }

  /** The Russian letter that a Latin one passes for, or the letter itself. */
  private static char cyrillic(char c) {
    int pair = c < 128 ? CharacterTables.LOOKALIKES.indexOf(c) : -1;
    char twin = pair < 0 ? c : CharacterTables.LOOKALIKES.charAt(pair - 1);
    return twin >= 'А' && twin <= 'я' ? twin : c;
  }
}
