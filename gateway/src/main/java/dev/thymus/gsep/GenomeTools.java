package dev.thymus.gsep;

import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Status;
import dev.thymus.genomes.Vote;
import dev.thymus.genomes.Votes;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;
import java.util.List;

/** The two tools that report on a genome and rate it. */
record GenomeTools(Runner runner, Genomes genomes, Votes votes) {
  Future<JsonObject> status(Invocation call) {
    String principal = call.principal().name();
    String preset = runner.config().genomes().preset().word();
    Future<JsonObject> report =
        call.genome().isEmpty()
            ? genomes.list(principal).map(GenomeTools::listed)
            : genomes.status(principal, call.genome()).map(GenomeTools::described);
    return report.map(status -> status.with("preset", preset));
  }

  Future<JsonObject> feedback(Invocation call) {
    return votes
        .rate(call.turn(), Vote.of(call.arguments()))
        .map(receipt -> receipt.with("satisfied", call.arguments().get("satisfied")));
  }

  private static JsonObject listed(List<Status> all) {
    return Json.object(
        "active_genomes", all.stream().map(Status::name).toList(), "count", all.size());
  }

  private static JsonObject described(JsonObject status) {
    // Text that waits for a person is for no model to read.
    JsonObject evolution = status.child("evolution");
    return status
        .with("evolution", evolution.with("waiting", evolution.list("waiting").size()))
        .with(
            "chromosomes",
            Json.object(
                "C0",
                "The core, under SHA-256 " + status.text("core_sha256", ""),
                "C1",
                "Genes: " + evolution.list("genes").size(),
                "C2",
                "Each user's language, length, format, tone and expertise",
                "C3",
                "The injection scanner",
                "C4",
                "The reply scanner",
                "C5",
                "The action scanner"));
  }
}
