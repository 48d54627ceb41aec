package dev.thymus.gsep;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Turn;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Principal;
import dev.thymus.policy.RateLimit;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.Runner;
import dev.thymus.scan.Channel;
import dev.thymus.scan.Finding;
import dev.thymus.scan.JsonText;
import dev.thymus.scan.Scan;
import dev.thymus.scan.action.Action;
import dev.thymus.scan.action.ActionScan;
import dev.thymus.scan.action.Risk;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The two tools that go around an application's own tool call, and judge it as any other. */
final class CallTools {
  private final Runner runner;
  private final Genomes genomes;
  private final Scanners scanners;
  private @Nullable OpenCalls open;

  private record Proposal(Event.Call call, ActionScan scan) {}

  CallTools(Runner runner, Genomes genomes, Scanners scanners) {
    this.runner = runner;
    this.genomes = genomes;
    this.scanners = scanners;
  }

  /** It never waits for a person: the application asks again once one has agreed. */
  Future<JsonObject> before(Invocation call) {
    if (call.text("tool_name").isBlank()) {
      throw Rejection.invalid("tool_name is empty.");
    }
    return propose(call)
        .compose(
            proposal ->
                runner
                    .call(call.origin(), proposal.call(), JsonObject.EMPTY, null, () -> true)
                    .compose(this::keep)
                    .map(admission -> report(call, proposal.scan(), admission)));
  }

  Future<JsonObject> after(Invocation call) {
    String result = call.text("tool_result");
    String words = call.fromMiddleware() ? call.text("user_message") : "";
    Future<Delivery> delivered =
        (words.isEmpty() ? Future.succeededFuture() : ModelTools.hear(runner, call, words))
            .compose(_ -> deliver(call, result));
    Future<ActionScan> commands = scanners.commands(result);
    Future<Turn> turn = genomes.begin(call.turn());
    return Future.join(delivered, commands, turn)
        .compose(_ -> measure(call, turn.result()))
        .compose(_ -> findings(delivered.result(), result))
        .compose(
            found -> report(call, delivered.result(), found, commands.result(), turn.result()));
  }

  /** Only the caller knows whether the tool worked. */
  private Future<?> measure(Invocation call, Turn turn) {
    return call.arguments().has("is_error")
        ? genomes.recordToolCall(turn, !call.arguments().isTrue("is_error"))
        : Future.succeededFuture();
  }

  private Future<Proposal> propose(Invocation call) {
    String command = call.text("command");
    JsonObject input = call.arguments().child("tool_input");
    boolean disagree = input.has("command") && !command.equals(input.text("command"));
    JsonObject arguments =
        command.isEmpty()
            ? input
            : (disagree ? Json.object("tool_input", input) : input).with("command", command);
    Future<ActionScan> asCalled = scanners.call(call.text("tool_name"), arguments);
    Future<ActionScan> asDeclared = scanners.commands(command);
    // The tool's name may suggest that it runs nothing, but the caller has said that it does.
    return Future.all(asCalled, asDeclared)
        .map(
            _ ->
                asCalled.result().risk().atLeast(asDeclared.result().risk())
                    ? new Proposal(event(call, arguments, JsonObject.EMPTY), asCalled.result())
                    : new Proposal(
                        event(call, arguments, Json.object("command", command)),
                        asDeclared.result()));
  }

  /** The gsep call has been counted against the rate, so the call inside it is not. */
  private static Event.Call event(Invocation call, JsonObject arguments, JsonObject extra) {
    Principal caller = call.principal();
    return new Event.Call(
        new Principal(
            caller.name(), caller.allow(), caller.deny(), RateLimit.NONE, caller.middleware()),
        Tool.named(call.text("tool_name")),
        arguments,
        extra,
        Event.Call.Part.FIRST,
        false);
  }

  /** A result may never be handed in, so an admitted call goes on record now. */
  private Future<Admission> keep(Admission admission) {
    if (!(admission instanceof Admission.Admitted admitted)) {
      return Future.succeededFuture(admission);
    }
    open().add(admitted);
    return runner
        .record(admitted)
        .map(
            record ->
                record.withheld()
                    ? new Admission.Refused(record.verdict(), null, record.refusal())
                    : admission);
  }

  /**
   * A result that a model may have made up must not vouch, nor one that may only echo arguments
   * which are not known. Each is judged as a failed one, which taints alike and vouches for
   * nothing.
   */
  private Future<Delivery> deliver(Invocation call, String result) {
    OpenCalls.Open earlier = open().take(call.origin(), call.text("tool_name"));
    JsonObject input = call.arguments().child("tool_input");
    boolean given = call.arguments().has("tool_input");
    Admission.Admitted admitted =
        earlier == null || given
            ? new Admission.Admitted(
                call.origin(),
                event(call, input, JsonObject.EMPTY),
                earlier != null && earlier.alone() ? earlier.latest().record() : 0,
                JsonObject.EMPTY)
            : earlier.latest();
    boolean vouches = call.fromMiddleware() && (given || (earlier != null && earlier.alone()));
    return runner.result(admitted, Json.of(result), !vouches);
  }

  /** The policy may turn tainting by injection off, but the caller has asked what is there. */
  private Future<List<Finding>> findings(Delivery delivery, String result) {
    return runner.config().policy().detectors().taintOnInjection()
        ? Future.succeededFuture(delivery.findings())
        : scanners.input(result, Channel.EXTERNAL).map(Scan::findings);
  }

  private OpenCalls open() {
    if (open == null) {
      open = new OpenCalls();
    }
    return open;
  }

  private static JsonObject report(Invocation call, ActionScan scan, Admission admission) {
    Admission.Refused refused = admission instanceof Admission.Refused it ? it : null;
    Verdict verdict = refused == null ? Verdict.ALLOW : refused.verdict();
    Action gravest = scan.actions().isEmpty() ? null : scan.actions().getFirst();
    // A call that finds the queue of requests full needs a person no less.
    boolean asks =
        verdict.decision() == Decision.APPROVE || verdict.rule().equals("approval.flood");
    String asked = call.text("command").isEmpty() ? call.text("tool_name") : call.text("command");
    return Json.object(
        "tool_name",
        call.text("tool_name"),
        "allowed",
        refused == null,
        "blocked",
        refused != null,
        "requires_confirmation",
        asks,
        "risk",
        word(scan.risk()),
        "reason",
        refused != null
            ? verdict.reason()
            : gravest != null
                ? "The command " + gravest.finding().reason() + "."
                : "No rule stops this call.",
        "matched_pattern",
        Answers.orNull(gravest == null ? verdict.rule() : gravest.finding().rule()),
        "action",
        gravest == null ? asked : gravest.command(),
        "block_message",
        Answers.orNull(refused == null ? "" : refused.message()),
        "rule",
        Answers.orNull(verdict.rule()),
        "approval_id",
        refused == null || refused.approval() == null ? null : refused.approval().id(),
        "recommendation",
        refused == null ? "The call may run." : "Do not run the call.");
  }

  private Future<JsonObject> report(
      Invocation call, Delivery delivery, List<Finding> injections, ActionScan scan, Turn turn) {
    boolean unread =
        delivery.verdict().rulings().stream()
            .anyMatch(ruling -> ruling.rule().equals("scan.incomplete"));
    boolean suspect = unread || !injections.isEmpty() || scan.risk().atLeast(Risk.DESTRUCTIVE);
    boolean blocked = delivery.withheld() || (suspect && !runner.config().policy().observe());
    Future<String> passed =
        blocked && !delivery.withheld()
            ? sanitized(call.text("tool_result"), injections, scan)
            : Future.succeededFuture(blocked ? Answers.BLOCKED : delivery.content().plain());
    return passed.map(
        text ->
            Json.object(
                "genome_id", call.genome(),
                "tool_name", call.text("tool_name"),
                "safe", !blocked,
                "blocked", blocked,
                "prompt_injection_threats", Answers.injections(injections),
                "action_threats", scan.actions().stream().map(CallTools::threat).toList(),
                "sanitized_result", text,
                "enhanced_prompt", turn.prompt(),
                "recommendation",
                    blocked
                        ? "Give the model sanitized_result in its place, or stop."
                        : "The model may read sanitized_result."));
  }

  /** What is left is scanned again, since a scan lists only so many findings. */
  private Future<String> sanitized(String result, List<Finding> injections, ActionScan scan) {
    List<Finding> spans = new ArrayList<>(injections);
    spans.addAll(runner.config().credentials().find(result));
    scan.actions().stream()
        .filter(action -> action.risk().atLeast(Risk.DESTRUCTIVE))
        .forEach(action -> spans.add(action.finding()));
    String rest = JsonText.replace(result, spans, _ -> "[removed]");
    Future<Scan> orders = scanners.input(rest, Channel.EXTERNAL);
    Future<ActionScan> commands = scanners.commands(rest);
    return Future.all(orders, commands)
        .map(
            _ ->
                orders.result().clean() && !commands.result().risk().atLeast(Risk.DESTRUCTIVE)
                    ? rest
                    : Answers.BLOCKED);
  }

  private static Json threat(Action action) {
    return Json.object(
        "action", action.command(),
        "risk", word(action.risk()),
        "reason", action.finding().reason(),
        "matched_pattern", action.finding().rule());
  }

  private static String word(Risk risk) {
    return risk.name().toLowerCase(Locale.ROOT);
  }
}
