package dev.thymus.gsep;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.LocalTools.Answer;
import dev.thymus.scan.Finding;
import dev.thymus.verdict.Verdict;
import java.util.List;
import java.util.stream.Stream;

/** The forms that the tools' answers share. */
final class Answers {
  /** Stands for a text that may not go to a model. */
  static final String BLOCKED = "[BLOCKED]";

  private Answers() {}

  static Answer of(JsonObject value) {
    return new Answer(
        Json.object("content", List.of(text(value.toString())), "structuredContent", value),
        Verdict.ALLOW);
  }

  static Answer error(String message, Verdict verdict) {
    return new Answer(Json.object("content", List.of(text(message)), "isError", true), verdict);
  }

  static Json text(String text) {
    return Json.object("type", "text", "text", text);
  }

  /** JSON's null in place of "", for a key that is always there. */
  static Json orNull(String text) {
    return text.isEmpty() ? Json.Literal.NULL : Json.of(text);
  }

  static List<String> categories(List<Finding> findings) {
    return findings.stream().map(Finding::category).distinct().toList();
  }

  /** Every injection is a {@code prompt_injection}; its finer kinds follow. */
  static List<String> injections(List<Finding> findings) {
    return findings.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of("prompt_injection"), categories(findings).stream())
            .distinct()
            .toList();
  }
}
