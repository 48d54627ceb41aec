package dev.thymus.checkpoint;

import dev.thymus.policy.Policy;
import dev.thymus.verdict.Ruling;

/** Asks a person about the tools under {@code require_approval}. */
final class ApprovalStage {
  private final Policy policy;

  ApprovalStage(Policy policy) {
    this.policy = policy;
  }

  void call(Event.Call call, Reading reading) {
    String tool = call.tool().name();
    if (call.part() == Event.Call.Part.FIRST && policy.requireApproval().matches(call.tool())) {
      reading.checks.add(
          (state, judgement) -> {
            if (!state.allowances().contains(new Allowance(Allowance.Kind.UNATTENDED, tool))) {
              judgement.rulings.add(
                  Ruling.ask(
                      "approval.required",
                      "The policy has a person approve each call to " + tool + "."));
            }
          });
    }
  }
}
