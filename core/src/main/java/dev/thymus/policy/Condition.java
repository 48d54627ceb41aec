package dev.thymus.policy;

import dev.thymus.json.Json;

/**
 * A CEL expression over {@code tool}, {@code args}, {@code principal} and {@code tainted}. CEL is
 * slow to load, so nothing of it is touched until the first one is compiled.
 */
public interface Condition {
  /** What the expression says of a call. */
  enum Answer {
    YES,
    NO,
    /** It could not be evaluated: an argument is missing, or of another type than it compares. */
    UNKNOWN
  }

  /**
   * Parses and type-checks an expression.
   *
   * @throws IllegalArgumentException with the cause, if it is malformed or is not true or false
   */
  static Condition compile(String source) {
    return CelCondition.compile(source);
  }

  /** Whether the answer can depend on {@code tainted}. */
  boolean readsTaint();

  Answer test(String tool, Json arguments, String principal, boolean tainted);
}
