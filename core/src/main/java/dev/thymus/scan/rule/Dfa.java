package dev.thymus.scan.rule;

import dev.thymus.scan.text.Characters;

/**
 * A deterministic automaton in one array. A state is an offset, at which stand twice its number of
 * edges (plus one if it accepts), then for each edge in order its range and its target.
 */
record Dfa(int[] code, boolean folds) {
  static final int START = 0;
  static final int DEAD = -1;

  boolean accepts(int state) {
    return (code[state] & 1) != 0;
  }

  int next(int state, char read) {
    char c = folds ? Characters.fold(read) : read;
    int low = 0;
    int high = code[state] >> 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int range = code[state + 1 + 2 * middle];
      if (c < range >>> 16) {
        high = middle;
      } else if (c > (range & 0xffff)) {
        low = middle + 1;
      } else {
        return code[state + 2 + 2 * middle];
      }
    }
    return DEAD;
  }
}
