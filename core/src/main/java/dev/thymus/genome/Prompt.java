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

  public Prompt with(Genes genes, Task task) {
    return with("Working habits", genes.linesFor(task));
  }

  public Prompt with(Style style) {
    return style.isEmpty()
        ? this
        : with(
            "This user's preferences",
            style.choices().stream().map(choice -> choice.line).toList());
  }

  /** This prompt with one more layer, or unchanged if the layer has no lines. */
  private Prompt with(String heading, List<String> lines) {
    return lines.isEmpty()
        ? this
        : new Prompt(text + "\n\n" + heading + ":\n- " + String.join("\n- ", lines));
  }
}
