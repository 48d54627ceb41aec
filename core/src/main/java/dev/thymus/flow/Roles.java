package dev.thymus.flow;

import java.util.Map;

/** A tool's roles, each with the reason that it has it. */
public record Roles(Map<Role, String> reasons, Conduct conduct) {
  public static final Roles NONE = new Roles(Map.of(), Conduct.UNKNOWN);

  public boolean has(Role role) {
    return reasons.containsKey(role);
  }

  /** Whether what a call carries can reach someone else. */
  public boolean isSink() {
    return has(Role.EXTERNAL_SINK) || has(Role.PUBLIC_SINK);
  }

  /** Whether a call may change or send anything, so that it is recorded before it is forwarded. */
  public boolean haveEffects() {
    return isSink() || has(Role.MUTATING);
  }
}
