package dev.thymus.llm;

import dev.thymus.approval.Approval;
import dev.thymus.checkpoint.Event;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Printable;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Caller;
import dev.thymus.runner.Delivery;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Runner;
import dev.thymus.runner.ToolUse;
import dev.thymus.runner.Turns;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges what a finished reply did and wants done. Its calls stand or fall together: providers sign
 * a turn as a whole, and a model may have meant one call to go with another.
 */
final class Actions implements Caller {
  static final String MALFORMED = "call.malformed";

  private final Runner runner;
  private final Turns.Begun begun;
  private final Outlet outlet;
  private final List<Approval> used = new ArrayList<>(0);
  private Admission.@Nullable Refused refused;

  Actions(Runner runner, Turns.Begun begun, Outlet outlet) {
    this.runner = runner;
    this.begun = begun;
    this.outlet = outlet;
  }

  static Admission.Refused refusal(Verdict verdict) {
    return new Admission.Refused(
        verdict, null, new Delivery(verdict, JsonObject.EMPTY, List.of()).refusal());
  }

  /** What the provider's tools brought in comes first, since the model wrote its calls after it. */
  Future<Optional<Admission.Refused>> judge(
      Map<String, StringBuilder> results, List<ToolUse> calls) {
    if (results.isEmpty() && calls.isEmpty()) {
      return Future.succeededFuture(Optional.empty());
    }
    List<Future<?>> read = new ArrayList<>();
    results.forEach((tool, text) -> read.add(result(tool, text.toString())));
    return Future.join(read)
        .compose(_ -> Future.join(left() ? List.of() : calls.stream().map(this::call).toList()))
        .compose(_ -> giveBack())
        .map(_ -> Optional.ofNullable(refused));
  }

  @Override
  public void used(Approval approval) {
    used.add(approval);
  }

  /** Once one call is denied, the others need wait for nobody. */
  @Override
  public boolean left() {
    return outlet.left() || (refused != null && refused.verdict().decision() == Decision.DENY);
  }

  /** When no call is passed on, what a person approved has not run, and may yet. */
  private Future<?> giveBack() {
    Ledger ledger = runner.ledger();
    return used.isEmpty() || (refused == null && !outlet.left())
        ? Future.succeededFuture()
        : ledger.store().change(sql -> used.forEach(one -> ledger.approvals().reopen(sql, one)));
  }

  private Future<?> result(String tool, String text) {
    Event.Call call = begun.call(tool, JsonObject.EMPTY);
    return runner
        .result(
            new Admission.Admitted(begun.origin(), call, 0, Json.object("run_by", "provider")),
            Json.of(text),
            false)
        .onSuccess(
            delivery -> {
              if (delivery.withheld()) {
                refuse(refusal(delivery.verdict()), tool);
              }
            });
  }

  private Future<?> call(ToolUse use) {
    JsonObject arguments = use.arguments();
    if (arguments == null || use.name().isEmpty()) {
      Ruling ruling =
          Ruling.deny(
              MALFORMED,
              "It has no name, or its arguments are not one well-formed JSON object, so it cannot be checked. If the reply was cut off, allow it more tokens.");
      refuse(refusal(Verdict.of(ruling)), use.name());
      return runner.recordRefusal(begun.origin(), use.name(), ruling);
    }
    return runner
        .call(begun.origin(), begun.call(use.name(), arguments), JsonObject.EMPTY, null, this)
        .compose(
            admission ->
                switch (admission) {
                  case Admission.Refused no -> Future.succeededFuture(refuse(no, use.name()));
                  case Admission.Admitted yes ->
                      runner
                          .record(yes)
                          .map(
                              record ->
                                  record.withheld()
                                      && refuse(refusal(record.verdict()), use.name()));
                });
  }

  /** Returns whether this is the refusal that the client will be told of, so far. */
  private boolean refuse(Admission.Refused refusal, String tool) {
    boolean strictest =
        refused == null || refusal.verdict().decision().compareTo(refused.verdict().decision()) > 0;
    if (strictest) {
      String message =
          "The call to %s was not passed on, nor any other of this turn. %s"
              .formatted(
                  Printable.line(
                      runner.checkpoint().withoutSecrets(tool).replaceAll("[^\\w.-]", "?"), 80),
                  refusal.message());
      refused = new Admission.Refused(refusal.verdict(), refusal.approval(), message);
    }
    return strictest;
  }
}
