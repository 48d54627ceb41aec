package dev.thymus.genomes;

import dev.thymus.evolution.Statements;
import dev.thymus.genome.Preset;
import dev.thymus.genome.Style;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;

/**
 * Learns what users state. Hand it only a user's message that the checkpoint let through. Unless a
 * middleware relays it a model may have written it, so from a tainted conversation it is not kept.
 */
public record Listener(Runner runner) {
  /** Keeps what the words state, for the user's next conversation. */
  public Future<?> learn(Turn turn, String words) {
    return turn.request.user().isEmpty() ? Future.succeededFuture() : keep(turn, statedIn(words));
  }

  /** As {@link #learn}, and gives the turn with all that the user has stated in force at once. */
  public Future<Turn> heed(Turn turn, String words) {
    Style stated = statedIn(words);
    String user = turn.request.user();
    if (user.isEmpty() || (stated.isEmpty() && !turn.genome.personal)) {
      return Future.succeededFuture(turn.with(stated));
    }
    Ledger ledger = runner.ledger();
    return keep(turn, stated)
        .compose(
            _ ->
                ledger
                    .store()
                    .submit(
                        sql ->
                            Profiles.read(sql, turn.genome.id, user, ledger.clock().millis())
                                .stated()))
        .map(known -> turn.with(known.with(stated)));
  }

  private Style statedIn(String words) {
    return runner.config().genomes().preset().includes(Preset.STANDARD)
        ? Statements.in(words)
        : Style.NONE;
  }

  private Future<?> keep(Turn turn, Style stated) {
    Origin origin = turn.request.origin();
    return stated.isEmpty()
        ? Future.succeededFuture()
        : runner
            .ledger()
            .store()
            .change(
                sql -> {
                  if (origin.principal().middleware()
                      || !Votes.isTainted(runner, sql, origin, origin.conversation())) {
                    Profiles.change(
                        runner.ledger(),
                        sql,
                        turn.genome.id,
                        turn.request.user(),
                        profile -> profile.state(stated));
                  }
                });
  }
}
