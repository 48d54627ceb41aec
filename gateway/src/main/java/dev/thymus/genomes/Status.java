package dev.thymus.genomes;

import dev.thymus.evolution.Evolution;
import dev.thymus.genome.Fitness;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.time.Instant;

/**
 * How a genome stands.
 *
 * @param version the one that new conversations get, or 0 if the genome has never been used
 * @param sha256 of that version's core
 * @param quarantine why it may not be used, or ""
 * @param progress its drift and evolution
 * @param evolved when its genes last changed, in milliseconds of the epoch, or 0
 */
public record Status(
    String principal,
    String name,
    long version,
    String sha256,
    String quarantine,
    Fitness fitness,
    JsonObject progress,
    long evolved) {
  private static final JsonObject UNRATED = new Evolution(JsonObject.EMPTY).summary();

  /** Reads a stored summary, which is "" until the first rating. */
  static JsonObject progress(String summary, long version) {
    JsonObject progress =
        !summary.isEmpty() && Json.parse(summary) instanceof JsonObject stored ? stored : UNRATED;
    return progress.with("evolution", progress.child("evolution").with("version", version));
  }

  public boolean quarantined() {
    return !quarantine.isEmpty();
  }

  Status with(Fitness measured, JsonObject latest) {
    return new Status(principal, name, version, sha256, quarantine, measured, latest, evolved);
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
        progress.get("drift"),
        "evolution",
        progress.get("evolution"));
  }

  public JsonObject toJson() {
    return Json.object("genome_id", name, "principal", principal, "core_sha256", sha256)
        .withAll(summary())
        .with("interactions", fitness.interactions())
        .with(
            "last_evolution",
            evolved == 0 ? Json.Literal.NULL : Json.of(Instant.ofEpochMilli(evolved).toString()));
  }
}
