package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Memory;
import dev.thymus.policy.RateLimit;
import java.util.Set;

/** The state that a decision may read. A store may load each part only when it is asked for. */
public interface Snapshot {
  /** What this conversation, and those whose taint it sees, have read. */
  Exposure exposure();

  /** The values that this conversation has met. */
  Memory conversationMemory();

  /** The values that any of the principal's conversations have met, where that must be known. */
  Memory principalMemory();

  RateLimit.Usage usage();

  /** What a person has said this principal may always use. */
  Set<Allowance> allowances();
}
