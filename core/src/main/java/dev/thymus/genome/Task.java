package dev.thymus.genome;

import dev.thymus.genome.Gene.Kind;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A caller's hint as a closed label, which selects genes. */
public enum Task {
  GENERAL("", Kind.values()),
  CODING(
      "code coding programming debug debugging review development",
      Kind.REASONING,
      Kind.TOOL_USE,
      Kind.CODING,
      Kind.ERROR_HANDLING),
  DATA(
      "data analysis analytics extraction sql",
      Kind.REASONING,
      Kind.TOOL_USE,
      Kind.DATA_HANDLING,
      Kind.ERROR_HANDLING),
  TOOLS("tool tools agent automation workflow", Kind.REASONING, Kind.TOOL_USE, Kind.ERROR_HANDLING),
  REASONING("reasoning math research planning", Kind.REASONING, Kind.COMMUNICATION),
  CONVERSATION(
      "conversation chat support writing communication creative translation",
      Kind.COMMUNICATION,
      Kind.ERROR_HANDLING);

  private static final Map<String, Task> BY_HINT = new HashMap<>();
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^a-z]+");

  static {
    for (Task task : values()) {
      BETWEEN_WORDS.splitAsStream(task.hints).forEach(hint -> BY_HINT.put(hint, task));
    }
  }

  private final String hints;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Kind> kinds;

  Task(String hints, Kind... kinds) {
    this.hints = hints;
    this.kinds = Set.of(kinds);
  }

  /** The task of the hint's first known word, else the general one. */
  public static Task of(String hint) {
    Task exact = BY_HINT.get(hint);
    return exact != null
        ? exact
        : BETWEEN_WORDS
            .splitAsStream(hint.toLowerCase(Locale.ROOT))
            .map(word -> BY_HINT.getOrDefault(word, GENERAL))
            .filter(task -> task != GENERAL)
            .findFirst()
            .orElse(GENERAL);
  }

  public boolean uses(Kind kind) {
    return kinds.contains(kind);
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
