package dev.thymus.flow.vouch;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Memory;

/** The state that containment reads. */
public interface Recall {
  Exposure exposure();

  Memory conversationMemory();

  Memory principalMemory();

  /** Whether a person has said "always" to a destination, as a question showed it. */
  boolean alwaysAllows(String destination);
}
