package dev.thymus.config;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;

/** Finds what a mistyped word was meant to be. */
final class Spelling {
  private Spelling() {}

  static String nearest(String word, Collection<String> known) {
    return known.stream()
        .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
        .orElse("");
  }

  /** Levenshtein's distance. */
  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int changed = diagonal + (Character.toLowerCase(from.charAt(i)) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(changed, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[to.length()];
  }
}
