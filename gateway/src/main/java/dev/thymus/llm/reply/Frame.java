package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import io.vertx.core.buffer.Buffer;

/**
 * One server-sent event.
 *
 * @param name its {@code event} field, or ""
 */
public record Frame(String name, Json data) {
  static final Frame DONE = new Frame("", Json.of("[DONE]"));

  /** A frame that is named for its type. */
  static Frame typed(Json data) {
    return new Frame(data.text("type", ""), data);
  }

  Frame with(Json other) {
    return new Frame(name, other);
  }

  /** Compact JSON holds no line break. */
  public void appendTo(Buffer out) {
    if (!name.isEmpty()) {
      out.appendString("event: " + name + "\n");
    }
    out.appendString("data: ");
    if (data instanceof Json.Text(String text)) {
      out.appendString(text);
    } else {
      out.appendBytes(data.toBytes());
    }
    out.appendString("\n\n");
  }
}
