package dev.thymus.genome;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/**
 * What has been measured of a genome. Nothing here is estimated from a reply's wording.
 *
 * @param ratings in thousandths
 * @param interventions 1 for each interaction in which a rule fired, else 0
 * @param successes 1 for each tool call that is known to have worked, 0 for each that failed
 */
public record Fitness(
    Sum ratings, Sum tokens, Sum latencyMillis, Sum interventions, Sum successes) {
  public static final Fitness UNKNOWN =
      new Fitness(Sum.NONE, Sum.NONE, Sum.NONE, Sum.NONE, Sum.NONE);

  /** One interaction. A negative figure was not measured. */
  public static Fitness ofInteraction(
      long inputTokens, long outputTokens, long latencyMillis, long findings) {
    return new Fitness(
        Sum.NONE,
        inputTokens < 0 || outputTokens < 0 ? Sum.NONE : Sum.of(inputTokens + outputTokens),
        Sum.of(latencyMillis),
        Sum.of(Math.min(1, findings)),
        Sum.NONE);
  }

  /** One rating, from 0 to 1. */
  public static Fitness ofRating(double rating) {
    return new Fitness(Sum.of(Math.round(rating * 1000)), Sum.NONE, Sum.NONE, Sum.NONE, Sum.NONE);
  }

  public static Fitness ofToolCall(boolean worked) {
    return new Fitness(Sum.NONE, Sum.NONE, Sum.NONE, Sum.NONE, Sum.of(worked ? 1 : 0));
  }

  /** Reads what {@link #totals} wrote. */
  public static Fitness ofTotals(List<Json> totals) {
    List<Sum> sums =
        totals.stream().map(sum -> new Sum(sum.whole("count", 0), sum.whole("total", 0))).toList();
    return new Fitness(sums.get(0), sums.get(1), sums.get(2), sums.get(3), sums.get(4));
  }

  public List<JsonObject> totals() {
    return Stream.of(ratings, tokens, latencyMillis, interventions, successes)
        .map(sum -> Json.object("count", sum.count(), "total", sum.total()))
        .toList();
  }

  /** The total of so many measurements. */
  public record Sum(long count, long total) {
    public static final Sum NONE = new Sum(0, 0);

    /** One measurement, or none if the value is negative. */
    public static Sum of(long value) {
      return value < 0 ? NONE : new Sum(1, value);
    }

    /** Not a number when nothing was measured. */
    public double mean() {
      return (double) total / (double) count;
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
        interventions.plus(other.interventions),
        successes.plus(other.successes));
  }

  /** Each mean with its count. The mean of no measurements is null. */
  public JsonObject toJson() {
    return Json.object(
        "satisfaction",
        ratings.toJson(1000),
        "tokens",
        tokens.toJson(1),
        "latency_ms",
        latencyMillis.toJson(1),
        "interventions",
        interventions.toJson(1),
        "task_success",
        successes.toJson(1));
  }
}
