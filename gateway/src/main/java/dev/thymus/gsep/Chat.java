package dev.thymus.gsep;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Listener;
import dev.thymus.genomes.Status;
import dev.thymus.genomes.Turn;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.Completions;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.LocalTools.Answer;
import dev.thymus.runner.Rider;
import dev.thymus.runner.Runner;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.verdict.Decision;
import io.vertx.core.Future;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code gsep_chat}: the message is checked, a model answers, and the reply is checked. */
record Chat(Runner runner, Genomes genomes, Completions completions) {
  /** A question, and what the try before this one cost, if there was one. */
  private record Attempt(
      Invocation call,
      Turn turn,
      Delivery prompt,
      long startNanos,
      Completions.@Nullable Completion withheld) {}

  Future<Answer> answer(Invocation call) {
    if (!call.text("api_key").isEmpty() && !call.fromMiddleware()) {
      throw new Rejection(
          "access.api_key",
          "Only a middleware principal may give api_key, since a model could send data to an attacker's account with it. Call again without it, and set the key where Thymus starts.");
    }
    return genomes
        .open(call.turn())
        .compose(
            turn ->
                ModelTools.hear(runner, call, call.text("message"))
                    .compose(
                        prompt ->
                            prompt.withheld()
                                ? Future.succeededFuture(report(turn, prompt))
                                : new Listener(runner)
                                    .heed(turn, prompt.content().plain())
                                    .compose(
                                        styled ->
                                            ask(
                                                new Attempt(
                                                    call,
                                                    styled,
                                                    prompt,
                                                    System.nanoTime(),
                                                    null)))));
  }

  private Future<Answer> ask(Attempt attempt) {
    Invocation call = attempt.call();
    String message = attempt.prompt().content().plain();
    String key = call.text("api_key");
    ReplyContext context =
        attempt.turn().replyContext().withInput(message, !attempt.prompt().findings().isEmpty());
    return completions
        .complete(
            call.principal(),
            attempt.turn().prompt(),
            message,
            providerOf(call.text("llm_provider"), key),
            key.isEmpty() ? null : key,
            call.left())
        .compose(completion -> noteSearch(call, completion).map(completion))
        .compose(
            completion ->
                runner
                    .reply(
                        call.origin(),
                        new Event.Reply(call.principal(), completion.text(), context, true),
                        recording(attempt, completion))
                    .compose(reply -> deliverOrRetry(attempt, completion, reply)));
  }

  /** What a model found on the web is as untrusted as a search tool's result. */
  private Future<?> noteSearch(Invocation call, Completions.Completion completion) {
    Event.Call search =
        new Event.Call(call.principal(), Tool.named("web_search"), JsonObject.EMPTY);
    return completion.searched()
        ? runner.result(
            new Admission.Admitted(call.origin(), search, 0, Json.object("run_by", "provider")),
            Json.of(completion.text()),
            false)
        : Future.succeededFuture();
  }

  private Future<Answer> deliverOrRetry(
      Attempt attempt, Completions.Completion completion, Delivery reply) {
    return reply.withheld() && !reply.findings().isEmpty() && attempt.withheld() == null
        ? ask(
            new Attempt(
                attempt.call(), attempt.turn(), attempt.prompt(), attempt.startNanos(), completion))
        : Future.succeededFuture(report(attempt.turn(), reply));
  }

  /** Both tries are one interaction, which costs what they cost together. */
  private Rider recording(Attempt attempt, Completions.Completion completion) {
    Completions.Completion first = attempt.withheld();
    long input = completion.usage().input() + (first == null ? 0 : first.usage().input());
    long output = completion.usage().output() + (first == null ? 0 : first.usage().output());
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - attempt.startNanos());
    return (sql, verdict, tainted) -> {
      if (first != null || verdict.decision() == Decision.ALLOW) {
        int findings = verdict.rulings().size() + (first == null ? 0 : 1);
        genomes.record(
            sql, attempt.turn(), new Turn.Measures(input, output, millis, findings, tainted));
      }
    };
  }

  /** A key whose maker is plain to see goes to that maker alone. Null means the default. */
  private static @Nullable String providerOf(String named, String key) {
    if (!named.isEmpty()) {
      return named;
    } else if (key.startsWith("sk-")) {
      return key.startsWith("sk-ant") ? "anthropic" : "openai";
    }
    return key.startsWith("pplx-") ? "perplexity" : key.startsWith("AIza") ? "gemini" : null;
  }

  private static Answer report(Turn turn, Delivery delivery) {
    Status status = turn.status();
    String text = delivery.withheld() ? delivery.refusal() : ModelTools.shown(delivery);
    JsonObject block =
        Json.object(
            "_gsep",
            Json.object("genome", status.name())
                .withAll(status.summary())
                .with("interaction", status.fitness().interactions())
                .with("interaction_id", delivery.withheld() ? null : turn.interaction()));
    return new Answer(
        Json.object(
            "content", List.of(Answers.text(text), Answers.text(block.toString())),
            "structuredContent", Json.object("reply", text).withAll(block),
            "isError", delivery.withheld() ? true : null),
        delivery.verdict());
  }
}
