package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Role;
import dev.thymus.policy.Policy;
import dev.thymus.verdict.Ruling;

/** Containment: results taint a conversation, and a tainted conversation may not send freely. */
final class FlowStage {
  private final Policy policy;

  FlowStage(Policy policy) {
    this.policy = policy;
  }

  void call(Event.Call call, Reading reading) {
    if (policy.containment() == Policy.Containment.OFF
        || !reading.roles.has(Role.EXTERNAL_SINK)
        || call.part() == Event.Call.Part.FOLLOW_UP) {
      return;
    }
    reading.checks.add(
        (state, judgement) -> {
          Exposure.Source taint = state.exposure().taint();
          if (taint != null) {
            judgement.rulings.add(
                Ruling.deny(
                    "flow.tainted_sink",
                    "This conversation has read untrusted content (from %s), so it may not call the external sink %s. A person can clear the taint in the console, or with `thymus conversations reset`."
                        .formatted(taint.tool(), call.tool().name())));
          }
        });
  }

  void result(Event.Result result, Reading reading) {
    Exposure.Source source = new Exposure.Source(reading.toolName, 0);
    Exposure read =
        new Exposure(
            reading.roles.has(Role.UNTRUSTED_SOURCE) ? source : null,
            reading.roles.has(Role.PRIVATE_SOURCE) ? source : null);
    if (!read.equals(Exposure.NONE)) {
      reading.checks.add((_, judgement) -> judgement.exposure = judgement.exposure.and(read));
    }
  }
}
