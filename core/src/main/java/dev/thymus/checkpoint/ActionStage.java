package dev.thymus.checkpoint;

import dev.thymus.scan.action.Action;
import dev.thymus.scan.action.ActionScan;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.verdict.Ruling;
import java.util.HashSet;
import java.util.Set;

/**
 * Judges the commands that a call will execute: a destructive one needs a person, and a critical
 * one is denied.
 */
final class ActionStage {
  private final ActionScanner scanner;

  ActionStage(ActionScanner scanner) {
    this.scanner = scanner;
  }

  void call(Event.Call call, Reading reading) {
    judge(scanner.scan(reading.execution(call)), reading);
    // A command declared beside the arguments is read whatever the tool's name suggests.
    String declared = call.extra().text("command");
    if (declared != null) {
      judge(scanner.scanText(declared), reading);
    }
  }

  private static void judge(ActionScan scan, Reading reading) {
    Set<String> seen = new HashSet<>();
    for (Action action : scan.actions()) {
      String rule = action.finding().rule();
      String reason = "The command " + action.finding().reason() + ".";
      if (seen.add(rule + action.risk())) {
        reading.rule(
            switch (action.risk()) {
              case SAFE, CAUTION -> Ruling.flag(rule, reason);
              case DESTRUCTIVE -> Ruling.ask(rule, reason + " A person must confirm it.");
              case CRITICAL ->
                  Ruling.deny(
                      rule,
                      reason
                          + " No agent may run this; if it is really wanted, the user must do it by hand.");
            });
      }
    }
  }
}
