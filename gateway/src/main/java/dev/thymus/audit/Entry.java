package dev.thymus.audit;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.verdict.Decision;
import java.nio.charset.StandardCharsets;
import java.time.Instant;

/**
 * What one audit record says.
 *
 * @param event {@code call}, {@code result}, {@code prompt}, {@code reply}, or an operator's act
 * @param detail a JSON object with the rest: arguments, result, flags
 */
public record Entry(
    Instant time,
    String principal,
    String conversation,
    String door,
    String event,
    String tool,
    String decision,
    String rule,
    String reason,
    byte[] detail) {

  public Entry {
    conversation = storable(conversation);
    tool = storable(tool);
    reason = storable(reason);
  }

  /** Something that a person, or Thymus by itself, did to the state. */
  public static Entry act(
      Instant time,
      String by,
      String event,
      String principal,
      String conversation,
      String reason,
      JsonObject detail) {
    return new Entry(
        time,
        principal,
        conversation,
        by,
        event,
        "",
        Decision.ALLOW.word(),
        "",
        reason,
        detail.toBytes());
  }

  public Json parsedDetail() {
    return Json.parse(detail);
  }

  /** A lone surrogate or a NUL might not come back from the database as it was hashed. */
  private static String storable(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8)
        .replace('\0', '?');
  }
}
