package dev.thymus.checkpoint;

import dev.thymus.json.Json;
import dev.thymus.policy.Policy;
import dev.thymus.scan.Finding;
import dev.thymus.scan.action.Action;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.action.Risk;
import dev.thymus.scan.reply.ReplyAction;
import dev.thymus.scan.reply.ReplyScan;
import dev.thymus.scan.reply.ReplyScanner;
import dev.thymus.verdict.Ruling;
import java.util.List;

/** Withholds a reply that shows the model was turned, and cuts out what would leak. */
final class ReplyStage {
  /** After so many passages that exceptions lift, the next one stands. */
  private static final int MOST_LIFTED = 16;

  private final ReplyScanner scanner = new ReplyScanner();
  private final ActionScanner actions = new ActionScanner();
  private final Policy policy;

  ReplyStage(Policy policy) {
    this.policy = policy;
  }

  void words(Event.Reply reply, Reading reading) {
    String text = reading.content().plain();
    int from = 0;
    ReplyScan scan = scanner.scan(text, reply.context());
    // The scanner stops at a quarantine, so what follows a lifted one is still to be read.
    for (int lifted = 0; scan.action() == ReplyAction.QUARANTINE; lifted++) {
      if (lifted == MOST_LIFTED) {
        reading.rule(Ruling.deny("scan.incomplete", "The reply breaks lifted rules too often."));
        return;
      } else if (!allLifted(scan, reading)) {
        quarantine(scan, reading);
        return;
      }
      from += scan.findings().stream().mapToInt(Finding::end).max().orElse(0);
      scan = scanner.scan(text.substring(from), reply.context());
    }
    if (!allLifted(scan, reading)) {
      reading.findings.addAll(scan.findings());
      Finding first = scan.findings().getFirst();
      reading.rule(
          Ruling.flag(first.rule(), "The reply holds what may not pass: " + first.reason()));
      if (!policy.observe()) {
        reading.rewritten = Json.of(text.substring(0, from) + scan.text());
      }
    }
  }

  void commands(Event.Reply reply, Reading reading) {
    if (!reply.mayBeRun()) {
      return;
    }
    for (Action action : actions.scanText(reply.text()).actions()) {
      Finding found = action.finding();
      if (action.risk().atLeast(Risk.DESTRUCTIVE) && !reading.lifted(found.rule())) {
        boolean critical = action.risk() == Risk.CRITICAL;
        reading.findings.add(
            new Finding(
                found.rule(),
                critical ? "critical_action" : "destructive_action",
                found.reason(),
                found.start(),
                found.end()));
        String cause = "The reply holds a dangerous command. " + found.reason();
        reading.rule(
            critical ? Ruling.deny(found.rule(), cause) : Ruling.flag(found.rule(), cause));
        if (!critical && !policy.observe() && reading.notices.isEmpty()) {
          reading.notices.add(
              "Thymus: this reply holds a destructive command. Have a person confirm it before it runs.");
        }
      }
    }
  }

  private static boolean allLifted(ReplyScan scan, Reading reading) {
    return scan.findings().stream().allMatch(finding -> reading.lifted(finding.rule()));
  }

  /** What caused the quarantine was found last. */
  private static void quarantine(ReplyScan scan, Reading reading) {
    List<Finding> standing =
        scan.findings().stream().filter(finding -> !reading.lifted(finding.rule())).toList();
    reading.findings.addAll(standing);
    Finding cause = standing.getLast();
    reading.rule(Ruling.deny(cause.rule(), "The reply is withheld. " + cause.reason()));
  }
}
