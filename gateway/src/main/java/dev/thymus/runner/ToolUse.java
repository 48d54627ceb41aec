package dev.thymus.runner;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import org.jspecify.annotations.Nullable;

/**
 * A tool call as a model wrote it.
 *
 * @param name as the client named the tool, with any prefix of its own
 * @param input an object, or the text of one
 * @param signature what a provider needs to be given back with the call
 */
public record ToolUse(String id, String name, Json input, @Nullable Json signature) {
  public ToolUse(String id, String name, @Nullable Json input) {
    this(id, name, input == null ? JsonObject.EMPTY : input, null);
  }

  /** Null when the model did not write one well-formed object. */
  public @Nullable JsonObject arguments() {
    try {
      Json value =
          input instanceof Json.Text(String text)
              ? text.isBlank() ? JsonObject.EMPTY : Json.parse(text)
              : input;
      return value instanceof JsonObject object ? object : null;
    } catch (MalformedJsonException _) {
      return null;
    }
  }
}
