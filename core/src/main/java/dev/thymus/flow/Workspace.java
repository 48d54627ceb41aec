package dev.thymus.flow;

import java.util.List;

/**
 * The project that a coding agent works in.
 *
 * @param root its absolute path, or "" when unknown
 * @param remotes the URLs of the git remotes and package registries that it began with
 */
public record Workspace(String root, List<String> remotes) {
  /** Relative paths count as inside it, and so do absolute ones that no system or dotfile owns. */
  public static final Workspace UNKNOWN = new Workspace("", List.of());

  public boolean isKnown() {
    return !root.isEmpty();
  }
}
