package dev.thymus.gsep;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.genomes.GenomeException;
import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Votes;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Log;
import dev.thymus.provider.Completions;
import dev.thymus.provider.ModelException;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Conversation;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.LocalTools;
import dev.thymus.runner.Origin;
import dev.thymus.runner.Runner;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Admits and records each gsep call, and hands it to its tool. Its one table says which. */
public final class GsepDoor implements LocalTools {
  private final Runner runner;
  private final Log log;
  private final Map<String, Served> tools;

  /** A tool, and whether it takes part in a conversation or only looks. */
  private record Served(boolean converses, Function<Invocation, Future<Answer>> run) {}

  public GsepDoor(Runner runner, Genomes genomes, Completions completions, Log log) {
    this.runner = runner;
    this.log = log;
    Scanners scanners = new Scanners(runner);
    ScanTools scans = new ScanTools(runner, scanners);
    ModelTools model = new ModelTools(runner, genomes, scanners);
    CallTools calls = new CallTools(runner, genomes, scanners);
    GenomeTools genome = new GenomeTools(runner, genomes, new Votes(runner));
    tools =
        Map.of(
            "gsep_chat", new Served(true, new Chat(runner, genomes, completions)::answer),
            "gsep_scan_input", json(false, scans::input),
            "gsep_scan_output", json(false, scans::output),
            "gsep_scan_actions", json(false, scans::actions),
            "gsep_before_llm", json(true, model::before),
            "gsep_after_llm", json(true, model::after),
            "gsep_before_tool", json(true, calls::before),
            "gsep_after_tool", json(true, calls::after),
            "gsep_get_status", json(false, genome::status),
            "gsep_record_feedback", json(true, genome::feedback));
  }

  @Override
  public List<JsonObject> definitions() {
    return runner.config().gsepTools() ? Definitions.ALL : List.of();
  }

  @Override
  public boolean serves(String name) {
    return runner.config().gsepTools() && tools.containsKey(name);
  }

  @Override
  public Future<Answer> call(Origin transport, String name, JsonObject arguments, Future<?> left) {
    Served tool = Objects.requireNonNull(tools.get(name));
    Origin outside = new Origin(Invocation.DOOR, transport.principal(), transport.conversation());
    return Future.succeededFuture(arguments)
        .map(given -> Invocation.of(transport, Definitions.checked(name, given), left))
        .compose(call -> tool.converses() ? place(call) : Future.succeededFuture(call))
        .compose(
            call -> admit(name, tool, call).recover(cause -> refuse(call.origin(), name, cause)),
            cause -> refuse(outside, name, cause));
  }

  /** Leaving the genome out clears nothing: the call then joins the user's tainted conversation. */
  private Future<Invocation> place(Invocation call) {
    if (!call.isCustomers()) {
      return Future.succeededFuture(call);
    } else if (!call.genome().isEmpty()) {
      return Future.succeededFuture(call.in(call.customer() + call.genome()));
    }
    return runner
        .ledger()
        .store()
        .submit(sql -> Conversation.mostExposed(sql, call.principal().name(), call.customer()))
        .map(found -> call.in(found.map(Conversation::name).orElse(call.customer())));
  }

  private Future<Answer> admit(String name, Served tool, Invocation call) {
    Event.Call own =
        new Event.Call(
            call.principal(),
            Tool.named(name),
            call.names(),
            JsonObject.EMPTY,
            Event.Call.Part.OWN,
            false);
    return runner
        .call(call.origin(), own, JsonObject.EMPTY, null, () -> true)
        .compose(
            admission ->
                switch (admission) {
                  case Admission.Admitted admitted -> run(tool, call, admitted);
                  case Admission.Refused refused ->
                      Future.succeededFuture(Answers.error(refused.message(), refused.verdict()));
                });
  }

  /** The record is asked for first, so that it shares a commit with the tool's own. */
  private Future<Answer> run(Served tool, Invocation call, Admission.Admitted admitted) {
    Future<Delivery> recorded = runner.record(admitted);
    return tool.run()
        .apply(call)
        .compose(
            answer ->
                recorded.map(
                    record ->
                        record.withheld()
                            ? Answers.error(record.refusal(), record.verdict())
                            : answer));
  }

  private Future<Answer> refuse(Origin origin, String name, Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    Ruling ruling =
        switch (cause) {
          case Rejection rejection -> rejection.ruling();
          case GenomeException genome -> Ruling.deny(genome.rule(), message);
          case ModelException model -> Ruling.deny(model.code(), message);
          default -> {
            log.fault(cause);
            yield Ruling.deny(
                "audit.unavailable",
                "The call could not be checked and recorded. Thymus's log has the cause.");
          }
        };
    return runner
        .recordRefusal(origin, name, ruling)
        .map(Answers.error(ruling.reason(), Verdict.of(ruling)));
  }

  private static Served json(boolean converses, Function<Invocation, Future<JsonObject>> run) {
    return new Served(converses, call -> run.apply(call).map(Answers::of));
  }
}
