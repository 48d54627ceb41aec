package dev.thymus.evolution;

import dev.thymus.json.Json;
import java.util.Arrays;
import java.util.List;

/**
 * Evidence that a series has a positive mean: the average wealth of four gamblers who each stake a
 * fixed share on every value. If the mean is not positive, it ever reaches k with a chance of at
 * most 1/k (Ville's inequality), however often one looks.
 */
final class Wager {
  private static final double[] STAKES = {0.05, 0.1, 0.2, 0.35};

  private final double[] logWealth = new double[STAKES.length];

  /** Starts afresh if the list is empty. */
  Wager(List<Json> saved) {
    for (int i = 0; i < saved.size(); i++) {
      logWealth[i] = Double.parseDouble(saved.get(i).plain());
    }
  }

  /** The value is at least -2. */
  void add(double value) {
    for (int i = 0; i < STAKES.length; i++) {
      logWealth[i] += Math.log1p(STAKES[i] * value);
    }
  }

  /** A trial's 800 values cannot overflow it. */
  double evidence() {
    double sum = 0;
    for (double wealth : logWealth) {
      sum += Math.exp(wealth);
    }
    return sum / STAKES.length;
  }

  List<Double> save() {
    return Arrays.stream(logWealth).boxed().toList();
  }
}
