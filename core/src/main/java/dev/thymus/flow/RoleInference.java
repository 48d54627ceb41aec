package dev.thymus.flow;

import java.util.Map;

/** The roles that {@code auto} gives a tool. */
public final class RoleInference {
  private static final String UNPLACED = "nothing says what it does";

  private RoleInference() {}

  public static Roles infer(Tool tool) {
    return switch (tool.kind()) {
      case SERVER -> Roles.NONE;
      case PROMPT, LISTED_RESOURCE -> new Roles(Map.of(Role.UNTRUSTED_SOURCE, UNPLACED));
      case TOOL, RESOURCE ->
          new Roles(Map.of(Role.UNTRUSTED_SOURCE, UNPLACED, Role.EXTERNAL_SINK, UNPLACED));
    };
  }
}
