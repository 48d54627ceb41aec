package dev.thymus.scan.action;

import java.util.List;

/**
 * The actions in a text that are not safe, the gravest first.
 *
 * @param complete false when a command could not be parsed or the work budget ran out. The actions
 *     then include a destructive one that says which, so that {@link #risk} fails closed.
 */
public record ActionScan(List<Action> actions, boolean complete) {
  public static final ActionScan SAFE = new ActionScan(List.of(), true);

  /** The highest risk among the actions. */
  public Risk risk() {
    Risk highest = complete ? Risk.SAFE : Risk.DESTRUCTIVE;
    for (Action action : actions) {
      highest = highest.atLeast(action.risk()) ? highest : action.risk();
    }
    return highest;
  }
}
