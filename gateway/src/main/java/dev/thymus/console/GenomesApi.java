package dev.thymus.console;

import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Move;
import dev.thymus.evolution.RefusedException;
import dev.thymus.genomes.Archive;
import dev.thymus.genomes.Ballots;
import dev.thymus.genomes.Breeder;
import dev.thymus.genomes.Dossier;
import dev.thymus.genomes.GenomeException;
import dev.thymus.genomes.Status;
import dev.thymus.genomes.Vote;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rules;
import dev.thymus.store.Sql;
import io.vertx.core.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Genomes and their evolution, and what the operator can do about them. */
record GenomesApi(Ledger ledger, Reads reads, Supplier<Rules> rules) {
  private static final int MOST_MOVES = 50;

  Future<Json> list() {
    return reads.read(sql -> Json.of(Archive.list(sql, "").stream().map(Status::toJson).toList()));
  }

  Future<Json> genome(Request request) {
    return reads.read(sql -> new Dossier(ledger).page(sql, named(sql, request), MOST_MOVES));
  }

  Future<Json> answer(Request request) {
    long candidate = Request.count("ID", request.id(), Long.MAX_VALUE);
    return switch (request.required("answer")) {
      case "approve" -> change(request, cycle -> cycle.approve(candidate));
      case "reject" -> change(request, cycle -> cycle.reject(candidate));
      default -> throw new ApiException(400, "\"answer\" must be approve or reject.");
    };
  }

  /**
   * Takes the generation that the person was shown, so that a second click goes no further back.
   */
  Future<Json> rollBack(Request request) {
    long shown = request.count("generation", 0, Long.MAX_VALUE);
    return change(
        request,
        cycle -> {
          if (cycle.generation() != shown) {
            throw new RefusedException(
                "The genome is at generation " + cycle.generation() + " now.");
          }
          cycle.rollBack();
        });
  }

  Future<Json> rate(Request request) {
    try {
      Vote vote = Vote.of(request.fields());
      Ballots ballots = new Ballots(ledger, rules.get().config().genomes().preset());
      return ledger
          .store()
          .submit(sql -> ballots.rate(sql, request.id(), vote, Request.DOOR))
          .map(
              receipt ->
                  receipt.orElseThrow(
                      () -> new ApiException(404, "There is no such interaction.")));
    } catch (GenomeException e) {
      throw new ApiException(400, String.valueOf(e.getMessage()));
    }
  }

  private Future<Json> change(Request request, Consumer<Evolution> change) {
    Breeder breeder = new Breeder(ledger, rules.get().config().genomes());
    return ledger
        .store()
        .submit(
            sql -> {
              Status genome = named(sql, request);
              try {
                return Json.of(
                    breeder
                        .change(sql, genome.principal(), genome.name(), Request.DOOR, change)
                        .stream()
                        .map(Move::toJson)
                        .toList());
              } catch (RefusedException e) {
                throw new ApiException(409, String.valueOf(e.getMessage()));
              }
            });
  }

  private static Status named(Sql sql, Request request) {
    return Dossier.find(sql, request.required("principal"), request.required("genome"))
        .orElseThrow(() -> new ApiException(404, "There is no such genome."));
  }
}
