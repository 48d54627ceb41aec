package dev.thymus.genomes;

import dev.thymus.audit.Entry;
import dev.thymus.genome.Fitness;
import dev.thymus.genome.Fitness.Sum;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes ratings. Each goes into the audit trail, and the first for a conversation counts. One that
 * a model may have sent is its principal's, and does not count from a tainted conversation.
 */
public final class Votes {
  private static final String RATED =
      "SELECT i.*, g.name FROM interactions i JOIN genomes g ON g.id = i.genome WHERE g.principal = ? AND ";

  private final Runner runner;
  private final Ledger ledger;

  private enum Fate {
    COUNTED("It counts toward the genome's satisfaction."),
    REPEATED("It does not count: the conversation has been rated already."),
    TAINTED("It does not count: a model may have sent it from a tainted conversation."),
    UNPLACED("It does not count: there is no interaction to rate yet.");

    final String impact;

    Fate(String impact) {
      this.impact = impact;
    }
  }

  private record Rated(
      long interaction,
      long genome,
      String genomeName,
      String conversation,
      long part,
      String user,
      boolean tainted) {
    static Rated read(Row row) {
      return new Rated(
          row.number("id"),
          row.number("genome"),
          row.text("name"),
          row.text("conversation"),
          row.number("part"),
          row.text("user_id"),
          row.number("tainted") != 0);
    }
  }

  public Votes(Runner runner) {
    this.runner = runner;
    ledger = runner.ledger();
  }

  /** Rates the request's conversation, or the user's latest if that is a standing one. */
  public Future<JsonObject> rate(Turn.Request request, Vote vote) {
    request.check();
    Origin origin = request.origin();
    String latest =
        request.standing()
            ? "i.id = (SELECT max(interaction) FROM courses WHERE genome = g.id AND user_id = ?)"
            : "i.id = (SELECT max(interaction) FROM courses WHERE genome = g.id AND conversation = ?)";
    return ledger
        .store()
        .submit(
            sql ->
                cast(
                    sql,
                    origin,
                    request.genome(),
                    sql.first(
                            RATED + "g.name = ? AND " + latest,
                            Rated::read,
                            origin.principal().name(),
                            request.genome(),
                            request.standing() ? request.user() : origin.conversation())
                        .orElse(null),
                    vote));
  }

  /** Rates the conversation of an interaction. Empty when the principal has none with that id. */
  Future<Optional<JsonObject>> rate(Origin origin, long interaction, Vote vote) {
    return ledger
        .store()
        .submit(
            sql ->
                sql.first(RATED + "i.id = ?", Rated::read, origin.principal().name(), interaction)
                    .map(rated -> cast(sql, origin, rated.genomeName(), rated, vote)));
  }

  private JsonObject cast(Sql sql, Origin origin, String genome, @Nullable Rated rated, Vote vote) {
    Fate fate = rated == null ? Fate.UNPLACED : count(sql, origin, rated, vote);
    JsonObject receipt =
        Json.object(
            "genome_id",
            genome,
            "interaction",
            rated == null ? null : Long.toHexString(rated.interaction()),
            "quality_score",
            vote.quality(),
            "counted",
            fate == Fate.COUNTED);
    ledger
        .audit()
        .append(
            sql,
            Entry.act(
                ledger.clock().instant(),
                origin.door(),
                "feedback",
                origin.principal().name(),
                rated == null ? origin.conversation() : rated.conversation(),
                "A rating was given. " + fate.impact,
                receipt));
    return Json.object("recorded", true).withAll(receipt).with("impact", fate.impact);
  }

  private Fate count(Sql sql, Origin origin, Rated rated, Vote vote) {
    boolean tainted = rated.tainted() || isTainted(sql, origin, rated.conversation());
    boolean relayed = origin.principal().middleware();
    if (!relayed && (tainted || isTainted(sql, origin, origin.conversation()))) {
      return Fate.TAINTED;
    }
    int first =
        sql.update(
            "UPDATE courses SET rated = 1 WHERE genome = ? AND conversation = ? AND part = ? AND rated = 0",
            rated.genome(),
            rated.conversation(),
            rated.part());
    if (first == 0) {
      return Fate.REPEATED;
    }
    sql.update(
        "INSERT INTO votes (interaction, time, genome, voter, rating, tainted, note) VALUES (?, ?, ?, ?, ?, ?, ?)",
        rated.interaction(),
        ledger.clock().millis(),
        rated.genome(),
        relayed ? rated.user() : "",
        vote.thousandths(),
        tainted,
        runner.checkpoint().withoutSecrets(vote.note()));
    Tallies.save(
        sql, rated.genome(), new Fitness(Sum.of(vote.thousandths()), Sum.NONE, Sum.NONE, Sum.NONE));
    return Fate.COUNTED;
  }

  private boolean isTainted(Sql sql, Origin origin, String conversation) {
    return ledger
            .conversations()
            .taintSource(
                sql,
                origin.principal().name(),
                conversation,
                ledger.clock().instant(),
                runner.config().sharedTaintIdle())
        != null;
  }
}
