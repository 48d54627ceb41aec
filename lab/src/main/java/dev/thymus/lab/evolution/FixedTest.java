package dev.thymus.lab.evolution;

import dev.thymus.genome.Genes;

/** The usual A/B test: so many ratings, and then a one-sided z-test at 5%. */
final class FixedTest {
  /** What 95% power needs to tell 75% from 60%. */
  static final int RATINGS = 412;

  private static final double CRITICAL_Z = 1.645;

  private FixedTest() {}

  static boolean promotes(Crowd crowd, Genes live, Genes candidate) {
    int each = RATINGS / 2;
    double old = 0;
    double tried = 0;
    for (int i = 0; i < each; i++) {
      old += crowd.rate(live) / each;
      tried += crowd.rate(candidate) / each;
    }
    double pooled = (old + tried) / 2;
    return tried - old > CRITICAL_Z * Math.sqrt(2 * pooled * (1 - pooled) / each);
  }
}
