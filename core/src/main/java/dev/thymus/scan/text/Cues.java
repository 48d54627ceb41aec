package dev.thymus.scan.text;

import java.util.Arrays;

/**
 * The places in a text that need a closer look. All shapes are sought at once by Shift-And, one bit
 * for each of their characters, so an ordinary character costs two loads and no taken branch.
 */
final class Cues {
  /** A kind of place, and its shape in the letters of {@link #fits}. */
  enum Cue {
    CHARACTER("!"),
    PERCENT("%hh"),
    BACKSLASH("\\e"),
    ENTITY("&n"),
    LATIN_THEN_FOREIGN("lf"),
    FOREIGN_THEN_LATIN("fl"),
    FOREIGN_WORD("l k"),
    SPACED("_asasasa_"),
    HEX_PAIRS("hh,hh,hh,hh"),
    HEX_LITERALS("0xhh,"),
    RUN("bbbbbbbbbbbbbbbb");

    private final String shape;

    Cue(String shape) {
      this.shape = shape;
    }
  }

  private static final long[] FITS = new long[256];
  private static final Cue[] ENDING_AT = new Cue[Long.SIZE];
  private static final long FIRST;
  private static final long LAST;

  static {
    long first = 0;
    long last = 0;
    int bit = 0;
    for (Cue cue : Cue.values()) {
      first |= 1L << bit;
      for (int i = 0; i < cue.shape.length(); i++, bit++) {
        for (int kind = 0; kind < Characters.KINDS; kind++) {
          FITS[kind] |= fits(cue.shape.charAt(i), kind) ? 1L << bit : 0;
        }
      }
      last |= 1L << (bit - 1);
      ENDING_AT[bit - 1] = cue;
    }
    FIRST = first;
    LAST = last;
  }

  private long[] found = new long[8];
  private int size;
  private long state = FIRST & FITS['\n'];

  Cues(String text) {
    for (int at = advance(text, 0); at < text.length(); at = advance(text, at + 1)) {
      if (record(at)) {
        at = Encodings.endOfRun(text, at) - 2;
        state = 0;
      }
    }
    state = (state << 1 | FIRST) & FITS['\n'];
    record(text.length());
  }

  int size() {
    return size;
  }

  Cue cue(int index) {
    return ENDING_AT[(int) found[index] & 63];
  }

  /** Where the cue's shape starts; -1 for the edge before the text. */
  int start(int index) {
    return (int) (found[index] >> 6);
  }

  private int advance(String text, int at) {
    long bits = state;
    for (; at < text.length(); at++) {
      bits = (bits << 1 | FIRST) & FITS[Characters.kind(text.charAt(at))];
      if ((bits & LAST) != 0) {
        break;
      }
    }
    state = bits;
    return at;
  }

  /** Returns whether a run began, which one cue stands for however long it is. */
  private boolean record(int at) {
    boolean run = false;
    for (long ended = state & LAST; ended != 0; ended &= ended - 1) {
      int bit = Long.numberOfTrailingZeros(ended);
      if (size == found.length) {
        found = Arrays.copyOf(found, size * 2);
      }
      found[size++] = (at + 1L - ENDING_AT[bit].shape.length()) << 6 | bit;
      run |= ENDING_AT[bit] == Cue.RUN;
    }
    return run;
  }

  private static boolean fits(char letter, int kind) {
    boolean latin = kind < 128 ? Characters.isAsciiLetter(kind) : kind == Characters.ACCENTED;
    boolean foreign = kind == Characters.LOOKALIKE || kind == Characters.ALPHABETIC;
    return switch (letter) {
      case '!' -> kind >= Characters.INVISIBLE;
      case 'h' -> kind < 128 && Character.digit(kind, 16) >= 0;
      case 'e' -> "nrtuUx\"/".indexOf(kind) >= 0;
      case 'n' -> "#aglnqsz".indexOf(kind) >= 0;
      case 'l' -> latin;
      case 'f' -> foreign;
      case 'k' -> kind == Characters.LOOKALIKE;
      case 'a' -> latin || foreign || kind == Characters.IDEOGRAPH;
      case '_' -> !latin && !foreign && !Characters.isDigit(kind);
      case 's' -> Spacing.SEPARATORS.indexOf(kind) >= 0;
      case ',' -> Encodings.PAIR_SEPARATORS.indexOf(kind) >= 0;
      case 'b' -> kind < 128 && Encodings.inRun((char) kind);
      default -> kind == letter;
    };
  }
}
