package dev.thymus.genomes;

import dev.thymus.evolution.Evolution;
import dev.thymus.genome.Fitness;
import dev.thymus.genome.Fitness.Sum;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Adds measurements to genomes' rows, once a transaction however many it holds. */
final class Tallies implements Store.Cache {
  private final Map<Genome, Fitness> unsaved = new HashMap<>();
  private final Consumer<Status> review;

  /** A genome's totals, its stored summary, and whether a review has anything new to see. */
  record Saved(Fitness fitness, String summary, boolean due) {}

  Tallies(Consumer<Status> review) {
    this.review = review;
  }

  static Fitness read(Row row) {
    return new Fitness(
        sum(row, "ratings"),
        sum(row, "tokens"),
        sum(row, "latency"),
        sum(row, "interventions"),
        sum(row, "successes"));
  }

  /** What a row of {@code interactions} measured. */
  static Fitness measured(Row row) {
    return Fitness.ofInteraction(
        row.number("input_tokens"),
        row.number("output_tokens"),
        row.number("latency_ms"),
        row.number("findings"));
  }

  void add(Genome genome, Fitness measured) {
    unsaved.merge(genome, measured, Fitness::plus);
  }

  @Override
  public void beforeCommit(Sql sql) {
    unsaved.forEach(
        (genome, more) ->
            save(sql, genome.id, more).ifPresent(saved -> refresh(genome, more, saved)));
    unsaved.clear();
  }

  @Override
  public void othersWrote() {}

  @Override
  public void rolledBack() {
    unsaved.clear();
  }

  /** The audit record beside each measurement brings the sync. */
  static Optional<Saved> save(Sql sql, long genome, Fitness more) {
    return sql.first(
        """
        UPDATE genomes SET ratings_count = ratings_count + ?, ratings_total = ratings_total + ?,
        tokens_count = tokens_count + ?, tokens_total = tokens_total + ?,
        latency_count = latency_count + ?, latency_total = latency_total + ?,
        interventions_count = interventions_count + ?, interventions_total = interventions_total + ?,
        successes_count = successes_count + ?, successes_total = successes_total + ?
        WHERE id = ? RETURNING ratings_count, ratings_total, tokens_count, tokens_total,
        latency_count, latency_total, interventions_count, interventions_total,
        successes_count, successes_total, summary, due""",
        row -> new Saved(read(row), row.text("summary"), row.number("due") != 0),
        more.ratings().count(),
        more.ratings().total(),
        more.tokens().count(),
        more.tokens().total(),
        more.latencyMillis().count(),
        more.latencyMillis().total(),
        more.interventions().count(),
        more.interventions().total(),
        more.successes().count(),
        more.successes().total(),
        genome);
  }

  private void refresh(Genome genome, Fitness more, Saved saved) {
    Status before = genome.status;
    genome.status =
        before.with(
            saved.fitness(),
            saved.summary().equals(genome.summary)
                ? before.progress()
                : Status.progress(saved.summary(), before.version()));
    genome.summary = saved.summary();
    if (saved.due()
        && saved.fitness().interactions() % Evolution.INTERACTIONS_PER_REVIEW
            < more.interactions()) {
      review.accept(genome.status);
    }
  }

  private static Sum sum(Row row, String name) {
    return new Sum(row.number(name + "_count"), row.number(name + "_total"));
  }
}
