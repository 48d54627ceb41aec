package dev.thymus.runner;

import dev.thymus.json.Json;
import java.util.List;

/**
 * How a passage is changed on its way to a model. It is kept, so that it is the same on every turn.
 *
 * @param texts what replaces the passage's own, or none when they stand
 * @param notice what follows them, or ""
 * @param refusal what stands in the place of a passage that is withheld, or ""
 */
public record Edit(List<String> texts, String notice, String refusal) {
  /** The content is a passage's, as the checkpoint passes it on. */
  static List<String> textsOf(Json content) {
    return content instanceof Json.Array(List<Json> blocks)
        ? blocks.stream().map(block -> block.text("text", "")).toList()
        : List.of(content.plain());
  }

  static Edit read(Json json) {
    return new Edit(
        json.list("texts").stream().map(Json::plain).toList(),
        json.text("notice", ""),
        json.text("refusal", ""));
  }

  public boolean withholds() {
    return !refusal.isEmpty();
  }

  Json toJson() {
    return Json.object("texts", texts, "notice", notice, "refusal", refusal);
  }
}
