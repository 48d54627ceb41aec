package dev.thymus.runner;

import dev.thymus.approval.Approval;

/** Whoever is waiting for a call's answer, as far as the runner needs to know. */
public interface Caller {
  /** Whether it has gone for good. Its call is then never run. */
  boolean left();

  /** Whether it could take an answer right now. It cannot while it is away showing a form. */
  default boolean attending() {
    return true;
  }

  /** Whether the tool has come to be withheld while the call waited. */
  default boolean withheldNow() {
    return false;
  }

  /** The call now waits for this request, which the caller's client may be able to show. */
  default void waitsFor(Approval approval) {}

  /** The call was admitted on a person's approval, and has used it up. */
  default void used(Approval approval) {}
}
