package dev.thymus.evolution;

import dev.thymus.genome.Fitness;
import dev.thymus.genome.Genes;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;

/**
 * A challenger against the live genes, with a fair coin for each conversation. A rating r gives x =
 * 2s(r - m), where s is 1 for the challenger and -1 for the incumbent, and m is the smoothed mean
 * of earlier ratings. The mean of x is the challenger's lead, whatever the base rate does
 * meanwhile.
 */
public final class Trial {
  private static final double WINS_AT = 20;
  private static final double LOSES_AT = 10;
  private static final double LEAST_LEAD = 0.05;
  private static final int MOST_RATINGS = 800;

  /** Going back is the safe side, so a parent needs less evidence. */
  private static final double PARENT_WINS_AT = 10;

  private static final double TYPICAL_VARIANCE = 0.9;
  private static final double PRIOR_LEAD = 0.15;
  private static final int PRIOR_RATINGS = 40;

  public final long number;
  public final Candidate candidate;

  /** The challenger's. */
  public final Genes genes;

  private final Wager better;
  private final Wager futile;
  private Fitness incumbent = Fitness.UNKNOWN;
  private Fitness challenger = Fitness.UNKNOWN;

  Trial(long number, Candidate candidate, Genes genes) {
    this(number, candidate, genes, JsonObject.EMPTY);
  }

  Trial(Json saved) {
    this(saved.whole("number", 0), Candidate.of(saved), Genes.of(saved.list("genes")), saved);
    incumbent = Fitness.ofTotals(saved.list("incumbent"));
    challenger = Fitness.ofTotals(saved.list("challenger"));
  }

  private Trial(long number, Candidate candidate, Genes genes, Json saved) {
    this.number = number;
    this.candidate = candidate;
    this.genes = genes;
    better = new Wager(saved.list("better"));
    futile = new Wager(saved.list("futile"));
  }

  public boolean isProbation() {
    return candidate.source() == Candidate.Source.PROBATION;
  }

  public long ratings() {
    return incumbent.ratings().count() + challenger.ratings().count();
  }

  /** That the challenger is better. */
  public double evidence() {
    return better.evidence();
  }

  boolean won() {
    return evidence() >= winsAt();
  }

  /** Once it is, the trial takes no more ratings, so the next review finds the same result. */
  boolean decided() {
    return won() || futile.evidence() >= LOSES_AT || ratings() >= MOST_RATINGS;
  }

  void add(Ballot ballot) {
    double total = (double) (incumbent.ratings().total() + challenger.ratings().total()) / 1000;
    double mean = (total + 1) / (double) (ratings() + 2);
    double x = (ballot.challenger() ? 2 : -2) * (ballot.rating() - mean);
    better.add(x);
    futile.add(LEAST_LEAD - x);
    Fitness measured = ballot.measured().plus(Fitness.ofRating(ballot.rating()));
    if (ballot.challenger()) {
      challenger = challenger.plus(measured);
    } else {
      incumbent = incumbent.plus(measured);
    }
  }

  /** The limit that the challenger is over, or "". What was not measured is over none. */
  String excess() {
    if (challenger.tokens().mean() > 1.25 * incumbent.tokens().mean() + 100) {
      return "tokens";
    } else if (challenger.latencyMillis().mean() > 1.5 * incumbent.latencyMillis().mean() + 250) {
      return "latency";
    }
    return challenger.interventions().mean() > incumbent.interventions().mean() + 0.1
        ? "interventions"
        : "";
  }

  /** About how many more ratings end it. Log evidence grows by lead² / 2σ² a rating. */
  long needed() {
    if (decided()) {
      return 0;
    }
    double seen = (challenger.ratings().mean() - incumbent.ratings().mean()) / 1000;
    double prior = isProbation() ? -PRIOR_LEAD : PRIOR_LEAD;
    double count = (double) ratings();
    double lead =
        Double.isNaN(seen)
            ? prior
            : (seen * count + prior * PRIOR_RATINGS) / (count + PRIOR_RATINGS);
    double toWin = ratingsFor(winsAt() / evidence(), lead);
    double toLose = ratingsFor(LOSES_AT / futile.evidence(), LEAST_LEAD - lead);
    return (long) Math.ceil(Math.min(MOST_RATINGS - count, Math.min(toWin, toLose)));
  }

  public JsonObject toJson() {
    return candidate
        .toJson()
        .withAll(summary())
        .withAll(
            Json.object(
                "wins_at", (long) winsAt(),
                "futility", Reals.shown(futile.evidence()),
                "loses_at", (long) LOSES_AT,
                "incumbent", incumbent.toJson(),
                "challenger", challenger.toJson()));
  }

  /** Without any gene's text, for replies. */
  JsonObject summary() {
    return Json.object(
        "number", number,
        "source", candidate.source().word(),
        "ratings", ratings(),
        "evidence", Reals.shown(evidence()),
        "ratings_needed", needed());
  }

  JsonObject save() {
    return candidate
        .toJson()
        .withAll(
            Json.object(
                "number", number,
                "genes", genes.toJson(),
                "better", better.save(),
                "futile", futile.save(),
                "incumbent", incumbent.totals(),
                "challenger", challenger.totals()));
  }

  private static double ratingsFor(double factor, double lead) {
    return lead <= 0
        ? Double.POSITIVE_INFINITY
        : Math.log(factor) * 2 * TYPICAL_VARIANCE / (lead * lead);
  }

  private double winsAt() {
    return isProbation() ? PARENT_WINS_AT : WINS_AT;
  }
}
