package dev.thymus.genomes;

import dev.thymus.genome.Fitness;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;

/**
 * How a genome stands.
 *
 * @param version the one that new conversations get, or 0 if the genome has never been used
 * @param sha256 of that version's core
 * @param quarantine why it may not be used, or ""
 */
public record Status(
    String principal,
    String name,
    long version,
    String sha256,
    String quarantine,
    Fitness fitness) {
  public boolean quarantined() {
    return !quarantine.isEmpty();
  }

  Status with(Fitness measured) {
    return new Status(principal, name, version, sha256, quarantine, measured);
  }

  /**
   * The {@code health}, {@code fitness}, {@code drift} and {@code evolution} that replies carry.
   */
  public JsonObject summary() {
    return Json.object(
        "health",
        Json.object(
            "status",
            quarantined() ? "quarantined" : "ok",
            "reason",
            quarantined() ? quarantine : null),
        "fitness",
        fitness.toJson(),
        "drift",
        Json.object("status", "unknown", "ratings", fitness.ratings().count()),
        "evolution",
        Json.object("generation", 0, "version", version, "trial", Json.Literal.NULL));
  }

  public JsonObject toJson() {
    return Json.object("genome_id", name, "principal", principal, "core_sha256", sha256)
        .withAll(summary())
        .with("interactions", fitness.interactions())
        .with("last_evolution", Json.Literal.NULL);
  }
}
