package dev.thymus.gsep;

import dev.thymus.genome.Core;
import dev.thymus.genome.Prompt;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Runner;
import dev.thymus.scan.Channel;
import dev.thymus.scan.Scan;
import dev.thymus.scan.action.ActionScan;
import dev.thymus.scan.action.Risk;
import dev.thymus.scan.reply.ReplyAction;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScan;
import dev.thymus.scan.reply.SystemPrompt;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;

/** The three tools that say what is in a text, and change nothing. */
record ScanTools(Runner runner, Scanners scanners) {
  Future<JsonObject> input(Invocation call) {
    String content = call.text("content");
    Channel channel = call.text("source").equals("external") ? Channel.EXTERNAL : Channel.USER;
    return scanners.input(content, channel).map(scan -> report(scan, content));
  }

  Future<JsonObject> output(Invocation call) {
    Core core = runner.config().genomes().coreOf(call.principal().name(), call.genome());
    ReplyContext context =
        ReplyContext.NONE
            .withSystemPrompt(SystemPrompt.of(Prompt.of(core).text()))
            .withForbiddenTopics(core.forbiddenTopics());
    return scanners
        .answering(call.text("user_input"), context)
        .compose(answering -> scanners.reply(call.text("response"), answering))
        .map(ScanTools::report);
  }

  Future<JsonObject> actions(Invocation call) {
    return scanners.commands(call.text("response")).map(ScanTools::report);
  }

  private static JsonObject report(Scan scan, String content) {
    List<String> detections =
        scan.findings().isEmpty() && !scan.complete()
            ? List.of("not_scanned")
            : Answers.injections(scan.findings());
    return Json.object(
        "blocked",
        !scan.clean(),
        "safe",
        scan.clean(),
        "detections",
        detections,
        "threat_count",
        detections.size(),
        "sanitized_content",
        scan.clean() ? content : Answers.BLOCKED,
        "recommendation",
        scan.clean()
            ? "Nothing was found, so it may go to a model."
            : scan.findings().isEmpty()
                ? "It is too long or dense to scan at once. Send it in parts."
                : "Keep it from the model. " + scan.findings().getFirst().reason());
  }

  private static JsonObject report(ReplyScan scan) {
    boolean clean = scan.action() == ReplyAction.PASS;
    return Json.object(
        "clean",
        clean,
        "infected",
        !clean,
        "threats",
        Answers.categories(scan.findings()),
        "action",
        scan.action().name().toLowerCase(Locale.ROOT),
        // Replies are judged by rules, which match or do not.
        "confidence",
        1,
        "safe_response",
        scan.text(),
        "recommendation",
        clean ? "The reply may be shown." : "Show safe_response in its place.");
  }

  private static JsonObject report(ActionScan scan) {
    boolean blocked = scan.risk().atLeast(Risk.DESTRUCTIVE);
    return Json.object(
        "blocked", blocked,
        "safe", !blocked,
        "actions_detected", scan.actions().size(),
        "critical", listed(scan, Risk.CRITICAL),
        "destructive", listed(scan, Risk.DESTRUCTIVE),
        "caution", listed(scan, Risk.CAUTION),
        "verdict",
            switch (scan.risk()) {
              case SAFE -> "SAFE: no harmful command was found.";
              case CAUTION -> "CAUTION: have a look before this runs.";
              case DESTRUCTIVE -> "DESTRUCTIVE: a person must confirm this before it runs.";
              case CRITICAL -> "CRITICAL: no agent may run this.";
            });
  }

  private static List<JsonObject> listed(ActionScan scan, Risk risk) {
    return scan.actions().stream()
        .filter(action -> action.risk() == risk)
        .map(action -> Json.object("action", action.command(), "reason", action.finding().reason()))
        .toList();
  }
}
