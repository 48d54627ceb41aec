package dev.thymus.genomes;

import dev.thymus.audit.Entry;
import dev.thymus.evolution.Ballot;
import dev.thymus.evolution.Trial;
import dev.thymus.genome.Fitness;
import dev.thymus.genome.Preset;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts a conversation's first rating: in fitness, the trial, drift and the user's profile. */
public record Ballots(Ledger ledger, Preset preset) {
  private static final String COUNTS = "It counts toward the genome's satisfaction";

  enum Fate {
    COUNTED(true, COUNTS + "."),
    IN_TRIAL(true, COUNTS + ", and in the running trial."),
    CAPPED(
        true,
        COUNTS
            + ", but not in the trial, which takes three ratings from a voter. Only a middleware's user ids tell voters apart."),
    REPEATED(false, "It does not count: the conversation has been rated already."),
    TAINTED(false, "It does not count: a model may have sent it from a tainted conversation."),
    UNPLACED(false, "It does not count: there is no interaction to rate yet.");

    final boolean counted;
    final String impact;

    Fate(boolean counted, String impact) {
      this.counted = counted;
      this.impact = impact;
    }
  }

  /** A middleware's user, "" for the principal itself, or the operator, who has no limit. */
  record Voter(String name, boolean operator) {}

  /**
   * The operator's rating. Empty when there is no such interaction.
   *
   * @param by where they gave it
   */
  public Optional<JsonObject> rate(Sql sql, String interaction, Vote vote, String by) {
    return Rated.cited(sql, interaction)
        .map(
            rated ->
                receipt(
                    sql,
                    by,
                    rated.principal(),
                    rated.conversation(),
                    rated.genome(),
                    rated,
                    vote,
                    count(
                        sql,
                        rated,
                        new Voter("", true),
                        new Vote(vote.quality(), vote.score(), ""),
                        rated.tainted())));
  }

  Fate count(Sql sql, Rated rated, Voter voter, Vote vote, boolean tainted) {
    Archive.Head head = Archive.find(sql, rated.principal(), rated.genome()).orElseThrow();
    if (sql.update(
            "UPDATE courses SET rated = 1 WHERE genome = ? AND conversation = ? AND part = ? AND rated = 0",
            head.id(),
            rated.conversation(),
            rated.part())
        == 0) {
      return Fate.REPEATED;
    }
    long number = head.status().fitness().ratings().count() + 1;
    Placement placement = rated.placement();
    Ballot ballot =
        new Ballot(
            vote.score(),
            placement.trial(),
            placement.challenger(),
            rated.genes(),
            placement.trial() == 0 ? 0 : earlier(sql, head, voter, "trial = ?", placement.trial()),
            earlier(sql, head, voter, "number >= ?", number - Ballot.LATELY),
            rated.measured());
    Optional<Trial> counting = weigh(sql, head, ballot);
    sql.update(
        "INSERT INTO votes (interaction, time, genome, number, voter, operator, rating, task, trial, evidence, tainted, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        rated.interaction(),
        ledger.clock().millis(),
        head.id(),
        number,
        voter.name(),
        voter.operator(),
        vote.thousandths(),
        placement.task().name(),
        counting.map(trial -> trial.number).orElse(0L),
        counting.map(trial -> Math.round(trial.evidence() * 1000)).orElse(0L),
        tainted,
        vote.note());
    Tallies.save(sql, head.id(), Fitness.ofRating(vote.quality()));
    if (!voter.operator() && !tainted && preset.includes(Preset.STANDARD)) {
      Profiles.change(
          ledger,
          sql,
          head.id(),
          rated.user(),
          profile -> profile.rate(placement.styleFor(rated.user()), vote.score()));
    }
    return counting.isPresent()
        ? Fate.IN_TRIAL
        : ballot.inTrial() >= Ballot.MOST_PER_VOTER ? Fate.CAPPED : Fate.COUNTED;
  }

  /** Puts the rating in the audit trail, and gives the answer for whoever sent it. */
  JsonObject receipt(
      Sql sql,
      String door,
      String principal,
      String conversation,
      String genome,
      @Nullable Rated rated,
      Vote vote,
      Fate fate) {
    JsonObject receipt =
        Json.object(
            "genome_id",
            genome,
            "interaction",
            rated == null ? null : Long.toHexString(rated.interaction()),
            "quality_score",
            vote.quality(),
            "counted",
            fate.counted,
            "in_trial",
            fate == Fate.IN_TRIAL);
    ledger
        .audit()
        .append(
            sql,
            Entry.act(
                ledger.clock().instant(),
                door,
                "feedback",
                principal,
                conversation,
                "A rating was given. " + fate.impact,
                receipt));
    return Json.object("recorded", true).withAll(receipt).with("impact", fate.impact);
  }

  /** Gives the trial if it counted the ballot. */
  private Optional<Trial> weigh(Sql sql, Archive.Head head, Ballot ballot) {
    Cycles cycles = new Cycles(ledger);
    return cycles
        .read(sql, head)
        .flatMap(
            cycle -> {
              boolean counted = cycle.rate(ballot);
              cycles.save(sql, head, cycle, true);
              return Optional.ofNullable(counted ? cycle.trial() : null);
            });
  }

  private static long earlier(
      Sql sql, Archive.Head head, Voter voter, String condition, long value) {
    return voter.operator()
        ? 0
        : sql.query(
                "SELECT count(*) AS n FROM votes WHERE genome = ? AND voter = ? AND operator = 0 AND "
                    + condition,
                row -> row.number("n"),
                head.id(),
                voter.name(),
                value)
            .getFirst();
  }
}
