package dev.thymus.checkpoint;

import dev.thymus.policy.OwnFiles;
import dev.thymus.policy.Principal;
import dev.thymus.verdict.Ruling;

/** Keeps a principal to its allow list, and every principal away from Thymus itself. */
final class AccessStage {
  private final OwnFiles ownFiles;

  AccessStage(OwnFiles ownFiles) {
    this.ownFiles = ownFiles;
  }

  void call(Event.Call call, Reading reading) {
    Principal principal = call.principal();
    if (!principal.mayUse(call.tool(), call.arguments())) {
      reading.rule(
          Ruling.deny(
              "access.denied",
              "Principal %s may not use %s. An operator can change its allow and deny lists in the configuration."
                  .formatted(principal.name(), call.tool().name())));
    }
    String touched =
        ownFiles.touchedBy(call.arguments(), reading.execution(call).scripts().values());
    if (touched != null) {
      reading.rule(
          Ruling.deny(
              "self.protected",
              "The call touches Thymus's own "
                  + touched
                  + ", which no agent may do. Ask the user to do this themselves."));
    }
  }
}
