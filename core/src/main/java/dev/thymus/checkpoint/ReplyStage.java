package dev.thymus.checkpoint;

import dev.thymus.json.Json;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Policy;
import dev.thymus.scan.Finding;
import dev.thymus.scan.action.Action;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.action.Risk;
import dev.thymus.scan.reply.ReplyScan;
import dev.thymus.verdict.Ruling;

/** Withholds a reply that shows the model was turned, and cuts out what would leak. */
final class ReplyStage {

  private final ActionScanner actions = new ActionScanner();
  private final Policy policy;

  ReplyStage(Policy policy) {
    this.policy = policy;
  }

  void words(Event.Reply reply, Reading reading) {
    // The stage before has taken Thymus's own credentials out.
    ReplyWatch watch =
        new ReplyWatch(reply.context(), reading::lifted, policy.observe(), Credentials.NONE);
    String text = watch.whole(reading.content().plain());
    watch.rulings().forEach(reading::rule);
    reading.findings.addAll(watch.findings());
    reading.rewritten = Json.of(watch.stopped() ? ReplyScan.WITHHELD : text);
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
        String cause = "The reply holds a command that " + found.reason() + ".";
        reading.rule(
            critical ? Ruling.deny(found.rule(), cause) : Ruling.flag(found.rule(), cause));
        if (!critical && !policy.observe() && reading.notices.isEmpty()) {
          reading.notices.add(
              "Thymus: this reply holds a destructive command. Have a person confirm it before it runs.");
        }
      }
    }
  }
}
