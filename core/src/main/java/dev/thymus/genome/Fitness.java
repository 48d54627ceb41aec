package dev.thymus.genome;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;

/**
 * What has been measured of a genome. Nothing here is estimated from a reply's wording.
 *
 * @param ratings in thousandths
 * @param interventions 1 for each interaction in which a rule fired, else 0
 */
public record Fitness(Sum ratings, Sum tokens, Sum latencyMillis, Sum interventions) {
  public static final Fitness UNKNOWN = new Fitness(Sum.NONE, Sum.NONE, Sum.NONE, Sum.NONE);

  /** The total of so many measurements. */
  public record Sum(long count, long total) {
    public static final Sum NONE = new Sum(0, 0);

    /** One measurement, or none if the value is negative. */
    public static Sum of(long value) {
      return value < 0 ? NONE : new Sum(1, value);
    }

    Sum plus(Sum other) {
      return new Sum(count + other.count, total + other.total);
    }

    Json toJson(double unit) {
      return Json.object(
          "mean",
          count == 0
              ? Json.Literal.NULL
              : Json.of(Math.rint(1000.0 * (double) total / (unit * (double) count)) / 1000),
          "count",
          count);
    }
  }

  public long interactions() {
    return interventions.count();
  }

  public Fitness plus(Fitness other) {
    return new Fitness(
        ratings.plus(other.ratings),
        tokens.plus(other.tokens),
        latencyMillis.plus(other.latencyMillis),
        interventions.plus(other.interventions));
  }

  /** Each mean with its count. The mean of no measurements is null. */
  public JsonObject toJson() {
    return Json.object(
        "satisfaction", ratings.toJson(1000),
        "tokens", tokens.toJson(1),
        "latency_ms", latencyMillis.toJson(1),
        "interventions", interventions.toJson(1));
  }
}
