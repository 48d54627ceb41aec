package dev.thymus.scan.injection.model;

/**
 * A linear score that sets most sentences aside for one addition a word, so that the network reads
 * only the few that might be orders.
 *
 * @param weights for each concept, then for each concept as a sentence's first, then the bias
 */
public record Gate(int[] weights) {
  public static final int OPENING = 256;
  public static final int BIAS = 512;
  public static final int SIZE = BIAS + 1;

  /** Fewer tokens than this say nothing. */
  public static final int MIN_TOKENS = 2;

  public boolean passes(Gloss gloss, int sentence) {
    int first = gloss.first(sentence);
    int end = gloss.first(sentence + 1);
    if (end - first < MIN_TOKENS) {
      return false;
    }
    int score = weights[BIAS] + weights[OPENING + gloss.code(first)];
    for (int token = first; token < end; token++) {
      score += weights[gloss.code(token)];
    }
    return score > 0;
  }
}
