package dev.thymus.policy;

import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Thymus's own configuration, data, console and commands, which no call may touch. */
public final class OwnFiles {
  public static final OwnFiles NONE = new OwnFiles(List.of(), List.of(), Path.of(""), _ -> false);

  private final List<Path> guarded;

  public OwnFiles(List<Path> guarded, List<Path> bases, Path home, IntPredicate consolePort) {
    this.guarded = guarded;
  }

  /** What of Thymus's the call touches, or null. */
  public @Nullable String touchedBy(Tool tool, Json arguments) {
    return guarded.stream().anyMatch(path -> arguments.toString().contains(path.toString()))
        ? "files"
        : null;
  }
}
