package dev.thymus.checkpoint;

/** A person's "always allow", which holds for all of a principal's conversations. */
public record Allowance(Kind kind, String value) {
  /** What is allowed. */
  public enum Kind {
    /** A tool, wherever it sends or writes. */
    TOOL,
    /** A tool under {@code require_approval}. The flow rules still apply to it. */
    UNATTENDED,
    /** A destination, as a question showed it. */
    DESTINATION
  }
}
