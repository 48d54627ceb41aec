package dev.thymus.scan.action;

/**
 * A text to be read, and how what is found in it is reported.
 *
 * @param start where it, or the command that holds it, begins in the scanned text
 * @param end where that ends
 * @param quoted it came out of a command's arguments, so places inside it mean nothing outside
 * @param depth how many times one language was found inside another to reach it
 */
record Passage(String text, int start, int end, boolean quoted, int depth, Certainty certainty) {
  /** How sure it is that the text is meant to be run. */
  enum Certainty {
    /** It may be something else: only what a rule names counts. */
    DOUBTFUL,
    /** It looks like a command: the general reading applies too. */
    LIKELY,
    /** It will be run: failing to parse it counts too. */
    CERTAIN
  }

  static Passage whole(String text, Certainty certainty) {
    return new Passage(text, 0, text.length(), false, 0, certainty);
  }

  Passage slice(int from, int to, Certainty other) {
    return new Passage(
        text.substring(from, to), startOf(from), endOf(to), quoted, depth + 1, other);
  }

  /** A text that the command between these places hands on. */
  Passage inner(String other, int from, int to) {
    Certainty inherited = certainty == Certainty.CERTAIN ? Certainty.LIKELY : certainty;
    return new Passage(other, startOf(from), endOf(to), true, depth + 1, inherited);
  }

  Passage with(Certainty other) {
    return new Passage(text, start, end, quoted, depth, other);
  }

  int startOf(int offset) {
    return quoted ? start : start + offset;
  }

  int endOf(int offset) {
    return quoted ? end : start + offset;
  }
}
