package dev.thymus.runner;

import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Inspection;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.Locale;

/**
 * What an audit record keeps of an event's content: no secrets, and no more than {@code
 * recorded_kb}.
 */
final class Details {
  private Details() {}

  static JsonObject of(Inspection inspection, int longest) {
    return switch (inspection.event()) {
      case Event.Call call -> {
        JsonObject detail =
            describe(call.tool())
                .with("follow_up", call.part() == Event.Call.Part.FOLLOW_UP ? true : null);
        Json redacted = inspection.redacted();
        yield redacted instanceof Json.Array(var both) && !call.extra().isEmpty()
            ? clipped(
                clipped(detail, "arguments", both.getFirst(), inspection, longest),
                "extra",
                both.getLast(),
                inspection,
                longest)
            : clipped(detail, "arguments", redacted, inspection, longest);
      }
      case Event.Result result ->
          clipped(
              describe(result.call().tool()).with("failed", result.failed() ? true : null),
              "result",
              inspection.redacted(),
              inspection,
              longest);
      case Event.Prompt prompt ->
          clipped(
              Json.object("users_words", prompt.usersWords()),
              "text",
              inspection.redacted(),
              inspection,
              longest);
      case Event.Reply _ ->
          clipped(JsonObject.EMPTY, "text", inspection.redacted(), inspection, longest);
    };
  }

  /** With a text that holds no secrets. */
  static JsonObject clipped(JsonObject detail, String text, int longest) {
    return text.length() > longest
        ? detail.with("text", text.substring(0, longest)).with("text_truncated", true)
        : detail.with("text", text);
  }

  private static JsonObject describe(Tool tool) {
    return tool.kind() == Tool.Kind.TOOL
        ? JsonObject.EMPTY
        : Json.object("kind", tool.kind().name().toLowerCase(Locale.ROOT));
  }

  private static JsonObject clipped(
      JsonObject detail, String key, Json value, Inspection inspection, int longest) {
    String text = inspection.length() > longest ? value.plain() : "";
    return text.length() > longest
        ? detail.with(key, text.substring(0, longest)).with(key + "_truncated", true)
        : detail.with(key, value);
  }
}
