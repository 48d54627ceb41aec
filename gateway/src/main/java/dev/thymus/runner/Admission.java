package dev.thymus.runner;

import dev.thymus.approval.Approval;
import dev.thymus.checkpoint.Event;
import dev.thymus.json.JsonObject;
import dev.thymus.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Whether a call may be forwarded. */
public sealed interface Admission {
  /**
   * It may, once. Hand this back with its result.
   *
   * @param record the call's audit record, or 0 when it has no effects and is recorded with its
   *     result
   * @param detail what the record says of the call
   */
  record Admitted(Origin origin, Event.Call call, long record, JsonObject detail)
      implements Admission {}

  /**
   * It may not, or not yet.
   *
   * @param approval the request that it waits for, or that was refused
   * @param message what to tell the agent: the rule, the cause and the way forward
   */
  record Refused(Verdict verdict, @Nullable Approval approval, String message)
      implements Admission {}
}
