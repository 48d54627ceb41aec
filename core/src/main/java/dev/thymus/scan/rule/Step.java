package dev.thymus.scan.rule;

/**
 * A part of a pattern. Patterns are cut at their gaps, because one automaton for "a, up to 60
 * characters, b" has sixty times the states of b.
 */
record Step(Kind kind, Dfa dfa) {
  enum Kind {
    /** Reads on, as far as it can. */
    READ,
    /** Reads on, as little as it can, from one word's edge to another. */
    GAP,
    /** Reads backwards from the trigger, and the match starts where it stops. */
    HEAD,
    AHEAD,
    NOT_AHEAD,
    BEHIND,
    NOT_BEHIND,
    WORD_EDGE,
    LINE_START,
    LINE_END,
    SPAN_START,
    SPAN_END
  }
}
