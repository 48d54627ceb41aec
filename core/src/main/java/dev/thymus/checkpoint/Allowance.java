package dev.thymus.checkpoint;

/** A person's "always allow", which holds for all of a principal's conversations. */
public record Allowance(Kind kind, String value) {
  /** Whether the value is a tool's name or a destination as a question showed it. */
  public enum Kind {
    TOOL,
    DESTINATION
  }
}
