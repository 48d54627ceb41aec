package dev.thymus.genomes;

import dev.thymus.genomes.Ballots.Fate;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes principals' ratings. Each goes into the audit trail, and the first for a conversation
 * counts. One that a model may have sent is its principal's, and does not count from a tainted
 * conversation.
 */
public record Votes(Runner runner) {
  /** Rates the request's conversation, or the user's latest if that is a standing one. */
  public Future<JsonObject> rate(Turn.Request request, Vote vote) {
    request.check();
    return runner
        .ledger()
        .store()
        .submit(
            sql ->
                cast(
                    sql,
                    request.origin(),
                    request.genome(),
                    Rated.latest(sql, request).orElse(null),
                    vote));
  }

  /** Rates the conversation of an interaction. Empty when the principal has none with that id. */
  Future<Optional<JsonObject>> rate(Origin origin, String interaction, Vote vote) {
    return runner
        .ledger()
        .store()
        .submit(
            sql ->
                Rated.cited(sql, interaction)
                    .filter(rated -> rated.principal().equals(origin.principal().name()))
                    .map(rated -> cast(sql, origin, rated.genome(), rated, vote)));
  }

  private JsonObject cast(Sql sql, Origin origin, String genome, @Nullable Rated rated, Vote vote) {
    Ballots ballots = new Ballots(runner.ledger(), runner.config().genomes().preset());
    return ballots.receipt(
        sql,
        origin.door(),
        origin.principal().name(),
        rated == null ? origin.conversation() : rated.conversation(),
        genome,
        rated,
        vote,
        rated == null ? Fate.UNPLACED : count(sql, ballots, origin, rated, vote));
  }

  private Fate count(Sql sql, Ballots ballots, Origin origin, Rated rated, Vote vote) {
    boolean relayed = origin.principal().middleware();
    // The shared conversation sees every customer's taint, which says nothing of a relayed rating.
    boolean senderMatters =
        !relayed || !origin.equals(Origin.of(origin.door(), origin.principal(), null));
    boolean tainted =
        rated.tainted()
            || isTainted(runner, sql, origin, rated.conversation())
            || (senderMatters && isTainted(runner, sql, origin, origin.conversation()));
    if (!relayed && tainted) {
      return Fate.TAINTED;
    }
    return ballots.count(
        sql,
        rated,
        new Ballots.Voter(relayed ? rated.user() : "", false),
        new Vote(vote.quality(), vote.score(), runner.checkpoint().withoutSecrets(vote.note())),
        tainted);
  }

  static boolean isTainted(Runner runner, Sql sql, Origin origin, String conversation) {
    Ledger ledger = runner.ledger();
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
