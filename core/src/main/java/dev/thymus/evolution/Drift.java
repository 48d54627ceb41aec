package dev.thymus.evolution;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;

/**
 * Page's one-sided CUSUM, tuned to a fall of 15 points. Ratings join the baseline only when the sum
 * is back at zero, so a fall cannot drag down the level that it is measured from.
 */
public final class Drift {
  private static final int BASELINE_RATINGS = 300;
  private static final double FALL = 0.15;
  private static final double THRESHOLD = 7;

  /** In standard errors. A baseline that is high by chance would double the false alarms. */
  private static final double BASELINE_DISCOUNT = 0.7;

  private long count;
  private double total;
  private long suspectCount;
  private double suspectTotal;
  private double sum;

  /** Starts afresh from an empty object. */
  public Drift(Json saved) {
    count = saved.whole("count", 0);
    total = Reals.read(saved, "total");
    suspectCount = saved.whole("suspect_count", 0);
    suspectTotal = Reals.read(saved, "suspect_total");
    sum = Reals.read(saved, "sum");
  }

  public boolean alarmed() {
    return sum >= THRESHOLD;
  }

  public void add(double rating) {
    if (alarmed()) {
      return;
    }
    suspectCount++;
    suspectTotal += rating;
    if (count >= BASELINE_RATINGS) {
      double mean = Math.min(1, total / (double) count);
      double error = Math.sqrt(mean * (1 - mean) / (double) count);
      double usual = Math.clamp(mean - BASELINE_DISCOUNT * error, FALL + 0.02, 0.98);
      double fallen = usual - FALL;
      sum =
          Math.max(
              0,
              sum
                  + rating * Math.log(fallen / usual)
                  + (1 - rating) * Math.log((1 - fallen) / (1 - usual)));
    }
    if (sum == 0) {
      count += suspectCount;
      total += suspectTotal;
      suspectCount = 0;
      suspectTotal = 0;
    }
  }

  JsonObject toJson() {
    boolean known = count >= BASELINE_RATINGS;
    return Json.object(
        "status", alarmed() ? "alarm" : known ? "stable" : "unknown",
        "ratings", count + suspectCount,
        "baseline", known ? Reals.shown(total / (double) count) : null,
        "recent", alarmed() ? Reals.shown(suspectTotal / (double) suspectCount) : null,
        "cusum", known ? Reals.shown(sum) : null);
  }

  JsonObject save() {
    return Json.object(
        "count",
        count,
        "total",
        total,
        "suspect_count",
        suspectCount,
        "suspect_total",
        suspectTotal,
        "sum",
        sum);
  }
}
