package dev.thymus.evolution;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.Locale;

/**
 * One step in a genome's history.
 *
 * @param evidence the candidate, and the figures behind the step
 */
public record Move(Kind kind, String reason, JsonObject evidence) {
  /** What happened. */
  public enum Kind {
    QUEUED,
    WAITING,
    APPROVED,
    REJECTED,
    STARTED,
    PROMOTED,
    DROPPED,
    CONFIRMED,
    ROLLED_BACK,
    IMPORTED,
    ALARM;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public JsonObject toJson() {
    return Json.object("move", kind.word(), "reason", reason).withAll(evidence);
  }
}
