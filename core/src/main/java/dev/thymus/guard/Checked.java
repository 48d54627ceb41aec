package dev.thymus.guard;

import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;

/**
 * The answer to one check.
 *
 * @param text what to pass on: the text as it may go, or else why it may not, in words for the
 *     model or the user. It is "" for a call that is allowed.
 */
public record Checked(Verdict verdict, String text) {
  public boolean allowed() {
    return verdict.decision() == Decision.ALLOW;
  }

  /** Whether a person's yes, given to {@link Conversation#approve}, would let the call run. */
  public boolean needsApproval() {
    return verdict.decision() == Decision.APPROVE;
  }
}
