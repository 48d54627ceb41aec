package dev.thymus.gsep;

import dev.thymus.checkpoint.Event;
import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Listener;
import dev.thymus.genomes.Turn;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.Runner;
import dev.thymus.scan.reply.ReplyScan;
import io.vertx.core.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The two tools that go around an application's own call to a model. */
record ModelTools(Runner runner, Genomes genomes, Scanners scanners) {
  private static final long UNMEASURED = -1;

  /** Only a middleware is known to relay a person, so only its messages vouch. */
  static Future<Delivery> hear(Runner runner, Invocation call, String message) {
    return runner.prompt(
        call.origin(), new Event.Prompt(call.principal(), message, call.fromMiddleware()));
  }

  /** The reply as it may be shown, with any warning after it. */
  static String shown(Delivery reply) {
    return reply.withheld()
        ? ReplyScan.WITHHELD
        : Stream.concat(Stream.of(reply.content().plain()), reply.notices().stream())
            .collect(Collectors.joining("\n\n"));
  }

  Future<JsonObject> before(Invocation call) {
    return genomes
        .begin(call.turn())
        .compose(
            turn ->
                hear(runner, call, call.text("message"))
                    .compose(
                        prompt ->
                            new Listener(runner)
                                .learn(turn, prompt.withheld() ? "" : prompt.content().plain())
                                .map(reportPrompt(call, turn, prompt))));
  }

  Future<JsonObject> after(Invocation call) {
    return genomes
        .open(call.turn())
        .compose(
            turn ->
                scanners
                    .answering(call.text("user_message"), turn.replyContext())
                    .compose(
                        context ->
                            runner.reply(
                                call.origin(),
                                new Event.Reply(
                                    call.principal(), call.text("response"), context, true),
                                genomes.recording(turn, UNMEASURED, UNMEASURED, UNMEASURED)))
                    .map(reply -> reportReply(call, turn, reply)));
  }

  private static JsonObject reportPrompt(Invocation call, Turn turn, Delivery prompt) {
    boolean blocked = prompt.withheld();
    return Json.object(
        "genome_id",
        call.genome(),
        "blocked",
        blocked,
        "safe",
        !blocked,
        "block_reason",
        Answers.orNull(blocked ? prompt.refusal() : ""),
        "threats",
        Answers.injections(prompt.findings()),
        "sanitized_message",
        blocked ? Answers.BLOCKED : prompt.content(),
        "enhanced_prompt",
        turn.prompt(),
        "recommendation",
        blocked
            ? "Do not call the model."
            : "Call the model with enhanced_prompt as the system prompt, and sanitized_message as the user's.");
  }

  private static JsonObject reportReply(Invocation call, Turn turn, Delivery reply) {
    String shown = shown(reply);
    boolean safe = shown.equals(call.text("response")) && !reply.withheld();
    return Json.object(
        "genome_id", call.genome(),
        "safe", safe,
        "blocked", !safe,
        "block_reason", Answers.orNull(safe ? "" : reply.verdict().reason()),
        "threats", Answers.categories(reply.findings()),
        "fitness", turn.status().fitness().toJson(),
        "safe_response", shown,
        "interaction_id", turn.interaction(),
        "recommendation", safe ? "The reply may be shown." : "Show safe_response in its place.");
  }
}
