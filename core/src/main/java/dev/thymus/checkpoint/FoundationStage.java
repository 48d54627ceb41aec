package dev.thymus.checkpoint;

import dev.thymus.flow.Role;
import dev.thymus.policy.Foundations;
import dev.thymus.verdict.Ruling;

/**
 * Keeps an agent from reaching Thymus's files by way of their folder, or an upstream's credentials
 * by way of its code.
 */
final class FoundationStage {
  private final Foundations foundations;

  FoundationStage(Foundations foundations) {
    this.foundations = foundations;
  }

  void call(Event.Call call, Reading reading) {
    if (foundations.isShiftedBy(
        call.tool().localName(), call.arguments(), reading.execution(call).scripts().values())) {
      reading.rule(
          Ruling.deny(
              "self.protected",
              "The call moves, copies or removes a folder that holds Thymus's configuration or data, which no agent may do. Ask the user to do this themselves."));
    }
    if (reading.roles.has(Role.MUTATING) && foundations.namesProgram(call.arguments())) {
      reading.checks.add(
          (state, judgement) -> {
            if (state.exposure().tainted()) {
              judgement.rulings.add(
                  Ruling.ask(
                      "upstream.program",
                      "This conversation has read untrusted content, and the call changes a program that Thymus starts as an upstream. A person must approve it."));
            }
          });
    }
  }
}
