package dev.thymus.scan.rule;

/**
 * A dense Aho-Corasick table of the literals that patterns start with. It reads symbols, not
 * characters: both cases of a letter are one symbol, as are all digits and any run of white space,
 * and rare characters share theirs. So it only says where to look, and the automata decide.
 *
 * @param shift the logarithm of a row's width
 * @param firstHit states from this one on end a trigger
 * @param outputs for each such state, pairs of a pattern and its trigger's length in symbols
 */
record Triggers(byte[] symbols, int shift, char[] next, int firstHit, int[][] outputs) {
  static final int SPACE = 1;
  static final int MAX_LENGTH = 10;

  private static final int SHORTEST_LANE = 24;

  /** From the state before them, writes the state after each character between from and to. */
  void run(String text, int from, int to, char before, char[] states) {
    text.getChars(from, to, states, 0);
    int length = to - from;
    int lane = length < 4 * SHORTEST_LANE ? 0 : length / 4;
    int state = lane > 0 ? runInLanes(text, from, lane, before, states) : before;
    for (int i = 4 * lane; i < length; i++) {
      state = step(state, states[i]);
      states[i] = (char) state;
    }
  }

  /**
   * Each step waits for a load, so four stretches read side by side take little longer than one.
   */
  private int runInLanes(String text, int from, int lane, char before, char[] states) {
    char a = before;
    char b = stateAt(text, from + lane, from, before);
    char c = stateAt(text, from + 2 * lane, from, before);
    char d = stateAt(text, from + 3 * lane, from, before);
    for (int i = 0; i < lane; i++) {
      a = step(a, states[i]);
      states[i] = a;
      b = step(b, states[i + lane]);
      states[i + lane] = b;
      c = step(c, states[i + 2 * lane]);
      states[i + 2 * lane] = c;
      d = step(d, states[i + 3 * lane]);
      states[i + 3 * lane] = d;
    }
    return d;
  }

  /** The first index from this one on at which a trigger ends, or the length. */
  int nextHit(char[] states, int index, int length) {
    while (index < length && states[index] < firstHit) {
      index++;
    }
    return index;
  }

  /** The position so many symbols before another, but not before the floor. */
  int back(String text, int at, int length, int floor) {
    for (; length > 0 && at > floor; length--) {
      at--;
      while (at > floor
          && symbols[text.charAt(at)] == SPACE
          && symbols[text.charAt(at - 1)] == SPACE) {
        at--;
      }
    }
    return at;
  }

  /**
   * Looks back no further than the block's start, or a long blank would be read for every block.
   */
  private char stateAt(String text, int position, int from, char before) {
    int at = back(text, position, MAX_LENGTH, from);
    char state = at == from ? before : 0;
    for (; at < position; at++) {
      state = step(state, text.charAt(at));
    }
    return state;
  }

  private char step(int state, char c) {
    return next[state << shift | symbols[c]];
  }
}
