package dev.thymus.genome;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** One short instruction in C1. */
public record Gene(Kind kind, String text) {
  private static final int BYTES_PER_TOKEN = 3;

  /** What a gene is about, which decides the tasks that get it. */
  public enum Kind {
    REASONING,
    TOOL_USE,
    CODING,
    COMMUNICATION,
    DATA_HANDLING,
    ERROR_HANDLING;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Kind> named(String word) {
      return Arrays.stream(values()).filter(kind -> kind.word().equals(word)).findAny();
    }
  }

  /** Empty unless the value has a known {@code kind} and a {@code text}. */
  public static Optional<Gene> of(Json json) {
    String text = json.text("text", "").strip();
    return Kind.named(json.text("kind", ""))
        .filter(_ -> !text.isEmpty())
        .map(kind -> new Gene(kind, text));
  }

  /** An estimate that is high for English, with the line's bullet. */
  int tokens() {
    return Math.ceilDiv(text.getBytes(StandardCharsets.UTF_8).length, BYTES_PER_TOKEN) + 2;
  }

  public JsonObject toJson() {
    return Json.object("kind", kind.word(), "text", text);
  }
}
