package dev.thymus.policy;

import dev.thymus.flow.Tool;
import dev.thymus.json.Json;

/**
 * An identity that calls through Thymus.
 *
 * @param middleware whether application code, not a model, holds its key
 */
public record Principal(
    String name, Globs allow, Globs deny, RateLimit rateLimit, boolean middleware) {
  /** A principal that may call everything, as often as it likes. */
  public static Principal unrestricted(String name, boolean middleware) {
    return new Principal(name, Globs.NONE, Globs.NONE, RateLimit.NONE, middleware);
  }

  public boolean mayUse(String tool) {
    return allow.matchesOrEmpty(tool) && !deny.matches(tool);
  }

  /**
   * A deny pattern may also name a resource by its URI. A server's own words are open to whoever is
   * answered.
   */
  public boolean mayUse(Tool tool, Json arguments) {
    return switch (tool.kind()) {
      case TOOL, PROMPT -> allow.matchesOrEmpty(tool) && !deny.matches(tool);
      case RESOURCE, LISTED_RESOURCE ->
          allow.matchesOrEmpty(tool)
              && !deny.matches(tool)
              && !deny.matches(arguments.text("uri", ""));
      case SERVER -> true;
    };
  }
}
