package dev.thymus.genomes;

import dev.thymus.evolution.Candidate;
import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Reflection;
import dev.thymus.evolution.RefusedException;
import dev.thymus.genome.Fitness;
import dev.thymus.genome.Preset;
import dev.thymus.genome.Task;
import dev.thymus.json.Json;
import dev.thymus.log.Log;
import dev.thymus.provider.Completions;
import dev.thymus.runner.Runner;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import io.vertx.core.Future;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reviews a genome that is due, in a transaction of its own, and then lets a model reflect on its
 * failures if there are enough of them and the budget allows. No request waits for either.
 */
public record Reviews(Runner runner, Completions completions, Log log) {
  private static final String BY = "thymus";
  private static final int RATINGS_BETWEEN_REFLECTIONS = 50;
  private static final int RATINGS_LOOKED_AT = 200;
  private static final int FEWEST_FAILURES = 5;
  private static final int MOST_NOTES = 10;
  private static final int LONGEST_NOTE = 300;
  private static final int FAILED_BELOW = 500;

  private record Sample(Task task, Fitness measured, boolean failed, String note) {}

  /** A reflection whose greatest likely cost has been taken from the budget already. */
  private record Claim(Reflection reflection, long reserved) {}

  public void review(Status genome) {
    runner
        .ledger()
        .store()
        .submit(sql -> review(sql, genome))
        .compose(
            claim -> claim.map(made -> reflect(genome, made)).orElseGet(Future::succeededFuture))
        .onFailure(
            cause ->
                log.warn(
                    "the review of genome " + genome.name() + " failed: " + cause.getMessage()));
  }

  private Optional<Claim> review(Sql sql, Status genome) {
    Archive.Head head = Archive.find(sql, genome.principal(), genome.name()).orElseThrow();
    Optional<Evolution> cycle = sound(sql, head);
    Preset preset = runner.config().genomes().preset();
    cycle.ifPresent(
        found ->
            breeder()
                .apply(
                    sql,
                    head,
                    found,
                    BY,
                    false,
                    _ -> found.review(preset, () -> usualTask(sql, head))));
    return cycle
        .filter(found -> preset == Preset.FULL && !found.hasCandidates())
        .flatMap(found -> claim(sql, head, found));
  }

  private static Task usualTask(Sql sql, Archive.Head head) {
    return sql.first(
            "SELECT task FROM (SELECT task FROM votes WHERE genome = ? ORDER BY number DESC LIMIT ?) GROUP BY task ORDER BY count(*) DESC LIMIT 1",
            row -> Task.valueOf(row.text("task")),
            head.id(),
            RATINGS_LOOKED_AT)
        .orElse(Task.GENERAL);
  }

  private Optional<Claim> claim(Sql sql, Archive.Head head, Evolution cycle) {
    Fitness fitness = head.status().fitness();
    long ratings = fitness.ratings().count();
    Optional<Long> spent =
        sql.first(
                "SELECT reflection_tokens FROM genomes WHERE id = ? AND reflected <= ?",
                row -> row.number("reflection_tokens"),
                head.id(),
                ratings - RATINGS_BETWEEN_REFLECTIONS)
            .filter(
                tokens ->
                    Reflection.affordable(
                        tokens + Completions.DEFAULT_MAX_TOKENS, fitness.tokens().total()));
    List<Sample> samples = spent.isEmpty() ? List.of() : untainted(sql, head);
    if (samples.stream().filter(Sample::failed).count() < FEWEST_FAILURES) {
      return Optional.empty();
    }
    Reflection reflection =
        new Reflection(
            cycle.live(),
            samples.stream()
                .collect(Collectors.toMap(Sample::task, Sample::measured, Fitness::plus)),
            samples.stream()
                .filter(sample -> sample.failed() && !sample.note().isBlank())
                .map(Sample::note)
                .limit(MOST_NOTES)
                .toList());
    // A token is at least a byte.
    long reserved =
        (Reflection.INSTRUCTIONS + reflection.question()).getBytes(StandardCharsets.UTF_8).length
            + (long) Completions.DEFAULT_MAX_TOKENS;
    if (!Reflection.affordable(spent.orElseThrow() + reserved, fitness.tokens().total())) {
      return Optional.empty();
    }
    sql.update(
        "UPDATE genomes SET reflected = ?, reflection_tokens = reflection_tokens + ? WHERE id = ?",
        ratings,
        reserved,
        head.id());
    return Optional.of(new Claim(reflection, reserved));
  }

  private static List<Sample> untainted(Sql sql, Archive.Head head) {
    return sql.query(
        """
        SELECT v.task, v.rating, substr(v.note, 1, ?) AS note, i.input_tokens, i.output_tokens, i.latency_ms, i.findings
        FROM votes v JOIN interactions i ON i.id = v.interaction
        JOIN courses c ON c.genome = i.genome AND c.conversation = i.conversation AND c.part = i.part
        WHERE v.genome = ? AND v.number > ? AND v.tainted = 0 AND c.tainted = 0 ORDER BY v.number DESC""",
        row ->
            new Sample(
                Task.valueOf(row.text("task")),
                Tallies.measured(row).plus(Fitness.ofRating((double) row.number("rating") / 1000)),
                row.number("rating") < FAILED_BELOW,
                row.text("note")),
        LONGEST_NOTE,
        head.id(),
        head.status().fitness().ratings().count() - RATINGS_LOOKED_AT);
  }

  private Future<Boolean> reflect(Status genome, Claim claim) {
    Store store = runner.ledger().store();
    return completions
        .complete(
            runner.config().access().principal(genome.principal()),
            Reflection.INSTRUCTIONS,
            claim.reflection().question(),
            null,
            null)
        .compose(
            answer ->
                store.change(
                    sql ->
                        settle(
                            sql,
                            genome,
                            claim,
                            answer.usage().total(),
                            head -> consider(sql, head, claim.reflection(), answer.text()))),
            cause ->
                store.change(
                    sql ->
                        settle(
                            sql,
                            genome,
                            claim,
                            claim.reserved() - Completions.DEFAULT_MAX_TOKENS,
                            _ -> "It failed. " + cause.getMessage())));
  }

  private void settle(
      Sql sql, Status genome, Claim claim, long tokens, Function<Archive.Head, String> outcome) {
    Archive.Head head = Archive.find(sql, genome.principal(), genome.name()).orElseThrow();
    sql.update(
        "UPDATE genomes SET reflection_tokens = reflection_tokens + ? WHERE id = ?",
        tokens - claim.reserved(),
        head.id());
    new Archive(runner.ledger())
        .announce(
            sql,
            head,
            BY,
            "A model was asked to reflect. " + outcome.apply(head),
            Json.object("tokens", tokens, "notes", claim.reflection().notes().size()));
  }

  private String consider(Sql sql, Archive.Head head, Reflection reflection, String answer) {
    try {
      Candidate candidate =
          reflection.read(runner.checkpoint().withoutSecrets(answer).equals(answer) ? answer : "");
      Evolution cycle =
          sound(sql, head).orElseThrow(() -> new RefusedException("The genome is quarantined."));
      breeder()
          .apply(
              sql,
              head,
              cycle,
              BY,
              true,
              _ -> cycle.suggest(candidate, !reflection.notes().isEmpty()));
      return "It gave a candidate.";
    } catch (RefusedException e) {
      return "Its answer was refused. " + e.getMessage();
    }
  }

  private Optional<Evolution> sound(Sql sql, Archive.Head head) {
    return new Cycles(runner.ledger()).read(sql, head).filter(_ -> !head.status().quarantined());
  }

  private Breeder breeder() {
    return new Breeder(runner.ledger(), runner.config().genomes());
  }
}
