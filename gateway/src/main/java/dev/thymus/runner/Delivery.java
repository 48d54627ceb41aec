package dev.thymus.runner;

import dev.thymus.json.Json;
import dev.thymus.scan.Finding;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import java.util.List;

/**
 * Incoming text that has been judged and recorded.
 *
 * @param content what to pass on, unless the verdict withholds it
 * @param notices what to tell the agent beside it
 * @param findings what the injection and reply scanners found
 */
public record Delivery(
    Verdict verdict, Json content, List<String> notices, List<Finding> findings) {
  public Delivery(Verdict verdict, Json content, List<String> notices) {
    this(verdict, content, notices, List.of());
  }

  public boolean withheld() {
    return verdict.decision() != Decision.ALLOW;
  }

  /** What to tell the agent in place of withheld content. */
  public String refusal() {
    return Refusals.denied(verdict);
  }
}
