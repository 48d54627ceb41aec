package dev.thymus.genomes;

import dev.thymus.genome.Fitness;
import dev.thymus.genome.Fitness.Sum;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.util.HashMap;
import java.util.Map;

/** Adds measurements to genomes' rows, once a transaction however many it holds. */
final class Tallies implements Store.Cache {
  private final Map<Genome, Fitness> unsaved = new HashMap<>();

  static Fitness read(Row row) {
    return new Fitness(
        sum(row, "ratings"), sum(row, "tokens"), sum(row, "latency"), sum(row, "interventions"));
  }

  void add(Genome genome, Fitness measured) {
    unsaved.merge(genome, measured, Fitness::plus);
  }

  @Override
  public void beforeCommit(Sql sql) {
    unsaved.forEach((genome, more) -> genome.fitness = save(sql, genome.id, more));
    unsaved.clear();
  }

  @Override
  public void othersWrote() {}

  @Override
  public void rolledBack() {
    unsaved.clear();
  }

  /** Returns the new totals. The audit record beside each measurement brings the sync. */
  static Fitness save(Sql sql, long genome, Fitness more) {
    return sql
        .query(
            """
            UPDATE genomes SET ratings_count = ratings_count + ?, ratings_total = ratings_total + ?,
            tokens_count = tokens_count + ?, tokens_total = tokens_total + ?,
            latency_count = latency_count + ?, latency_total = latency_total + ?,
            interventions_count = interventions_count + ?, interventions_total = interventions_total + ?
            WHERE id = ? RETURNING ratings_count, ratings_total, tokens_count, tokens_total,
            latency_count, latency_total, interventions_count, interventions_total""",
            Tallies::read,
            more.ratings().count(),
            more.ratings().total(),
            more.tokens().count(),
            more.tokens().total(),
            more.latencyMillis().count(),
            more.latencyMillis().total(),
            more.interventions().count(),
            more.interventions().total(),
            genome)
        .stream()
        .findAny()
        .orElse(more);
  }

  private static Sum sum(Row row, String name) {
    return new Sum(row.number(name + "_count"), row.number(name + "_total"));
  }
}
