package dev.thymus.scan.text;

import static dev.thymus.scan.text.Characters.at;

/** Closes up letters that were set apart, as in "i g n o r e" and "i.g.n.o.r.e". */
final class Spacing {
  static final String SEPARATORS = " .-_*|/+~\n";

  /** The widest gap between two spaced words. */
  private static final int MAX_GAP = 5;

  private Spacing() {}

  /** Takes the first of four single letters, and closes up the whole passage around them. */
  static void close(Rewrite rewrite, int first) {
    String text = rewrite.text;
    char separator = text.charAt(first + 1);
    if (text.charAt(first + 3) != separator || text.charAt(first + 5) != separator) {
      return;
    }
    int start = first;
    for (int before = neighbour(text, start, -1);
        before >= rewrite.read();
        before = neighbour(text, start, -1)) {
      start = before;
    }
    int last = start;
    for (int next = neighbour(text, last, 1); next >= 0; next = neighbour(text, last, 1)) {
      if (next == last + 2 && text.charAt(last + 1) == separator) {
        rewrite.replace(last + 1, next, "");
      } else if (text.substring(last + 1, next).chars().allMatch(c -> SEPARATORS.indexOf(c) >= 0)) {
        rewrite.replace(last + 1, next, " ");
      }
      last = next;
    }
    rewrite.mark(Mark.Kind.SPACED, start, last + 1);
    rewrite.skipTo(last + 1);
  }

  /** The next character in this direction that stands alone, or -1 if a word comes first. */
  private static int neighbour(String text, int from, int step) {
    for (int gap = 1; gap <= MAX_GAP + 1; gap++) {
      int position = from + gap * step;
      if (isLetterOrDigit(at(text, position))) {
        return gap > 1 && !Characters.inWord(at(text, position + step)) ? position : -1;
      }
    }
    return -1;
  }

  private static boolean isLetterOrDigit(char c) {
    return Characters.inWord(c) || Characters.kind(c) == Characters.IDEOGRAPH;
  }
}
