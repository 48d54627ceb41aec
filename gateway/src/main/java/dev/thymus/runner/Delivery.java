package dev.thymus.runner;

import dev.thymus.json.Json;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import java.util.List;

/**
 * Incoming text that has been judged and recorded.
 *
 * @param content what to pass on, unless the verdict withholds it
 * @param notices what to tell the agent beside it
 */
public record Delivery(Verdict verdict, Json content, List<String> notices) {
  public boolean withheld() {
    return verdict.decision() != Decision.ALLOW;
  }

  /** What to tell the agent in place of withheld content. */
  public String refusal() {
    return Refusals.denied(verdict);
  }
}
