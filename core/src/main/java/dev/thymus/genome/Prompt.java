package dev.thymus.genome;

import java.util.List;

/**
 * A system prompt. Each layer goes after the one that changes less often, so that providers can
 * cache the start.
 */
public record Prompt(String text) {
  public static Prompt of(Core core) {
    return new Prompt(core.identity())
        .with("Rules", core.rules())
        .with("Decline to discuss", core.forbiddenTopics());
  }

  /** This prompt with one more layer, or unchanged if the layer has no lines. */
  public Prompt with(String heading, List<String> lines) {
    return lines.isEmpty()
        ? this
        : new Prompt(text + "\n\n" + heading + ":\n- " + String.join("\n- ", lines));
  }
}
