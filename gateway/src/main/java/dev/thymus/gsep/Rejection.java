package dev.thymus.gsep;

import dev.thymus.verdict.Ruling;

/** A gsep call that cannot be served, with the rule that goes on record. */
final class Rejection extends RuntimeException {
  private final String rule;

  Rejection(String rule, String reason) {
    super(reason, null, false, false);
    this.rule = rule;
  }

  static Rejection invalid(String problem) {
    return new Rejection("call.invalid", "Invalid arguments: " + problem);
  }

  Ruling ruling() {
    return Ruling.deny(rule, String.valueOf(getMessage()));
  }
}
