package dev.thymus.verdict;

/**
 * What one rule said. A ruling that allows is a flag: it is recorded and stops nothing.
 *
 * @param reason the cause and, when it stops something, the way forward; agents read it
 */
public record Ruling(Decision decision, String rule, String reason) {
  public static Ruling flag(String rule, String reason) {
    return new Ruling(Decision.ALLOW, rule, reason);
  }

  public static Ruling ask(String rule, String reason) {
    return new Ruling(Decision.APPROVE, rule, reason);
  }

  public static Ruling deny(String rule, String reason) {
    return new Ruling(Decision.DENY, rule, reason);
  }
}
