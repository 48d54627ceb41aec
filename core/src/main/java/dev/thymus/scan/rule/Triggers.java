package dev.thymus.scan.rule;

import java.util.Arrays;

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

  /** Hits in the order of their ends: the end in the high half, the state in the low. */
  static final class Hits {
    long[] found = new long[16];
    int size;

    private void add(int end, int state) {
      if (size == found.length) {
        found = Arrays.copyOf(found, size * 2);
      }
      found[size++] = (long) end << 32 | state;
    }
  }

  /** Finds the triggers that end after from and no later than to. */
  void find(String text, int from, int to, Hits hits) {
    hits.size = 0;
    int lane = to - from < 16 * MAX_LENGTH ? 0 : (to - from) / 4;
    if (lane > 0) {
      findInLanes(text, from, lane, hits);
      Arrays.sort(hits.found, 0, hits.size);
    }
    int rest = from + 4 * lane;
    for (int at = rest, state = stateAt(text, rest); at < to; at++) {
      state = step(state, text.charAt(at));
      if (state >= firstHit) {
        hits.add(at + 1, state);
      }
    }
  }

  /**
   * Each step waits for a load, so four stretches read side by side take little longer than one.
   */
  private void findInLanes(String text, int from, int lane, Hits hits) {
    int a = stateAt(text, from);
    int b = stateAt(text, from + lane);
    int c = stateAt(text, from + 2 * lane);
    int d = stateAt(text, from + 3 * lane);
    for (int at = from; at < from + lane; at++) {
      a = step(a, text.charAt(at));
      b = step(b, text.charAt(at + lane));
      c = step(c, text.charAt(at + 2 * lane));
      d = step(d, text.charAt(at + 3 * lane));
      if (a >= firstHit) {
        hits.add(at + 1, a);
      }
      if (b >= firstHit) {
        hits.add(at + 1 + lane, b);
      }
      if (c >= firstHit) {
        hits.add(at + 1 + 2 * lane, c);
      }
      if (d >= firstHit) {
        hits.add(at + 1 + 3 * lane, d);
      }
    }
  }

  /** The position so many symbols before another. */
  int back(String text, int at, int length) {
    for (; length > 0 && at > 0; length--) {
      at--;
      while (at > 0 && symbols[text.charAt(at)] == SPACE && symbols[text.charAt(at - 1)] == SPACE) {
        at--;
      }
    }
    return at;
  }

  private int stateAt(String text, int position) {
    int state = 0;
    for (int at = back(text, position, MAX_LENGTH); at < position; at++) {
      state = step(state, text.charAt(at));
    }
    return state;
  }

  private int step(int state, char c) {
    return next[state << shift | symbols[c]];
  }
}
