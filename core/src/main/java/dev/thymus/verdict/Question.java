package dev.thymus.verdict;

import java.util.List;

/**
 * What a person needs, beside the call itself, to judge it. Agents never see this.
 *
 * @param destinations where the call would send or write, and nobody has vouched for
 * @param privateContent parts of the call that were read from a private source
 */
public record Question(List<Trace> destinations, List<Trace> privateContent) {
  public static final Question NONE = new Question(List.of(), List.of());

  /**
   * A piece of the call and where it came from.
   *
   * @param record the audit record of the result that it was first seen in, or 0 if in none
   */
  public record Trace(String text, long record) {}
}
