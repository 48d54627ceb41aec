package dev.thymus.runner;

import dev.thymus.approval.Approval;
import dev.thymus.approval.Approvals;
import dev.thymus.checkpoint.Event;
import dev.thymus.config.Config;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Log;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a call to its verdict, by way of a person if it needs one. */
final class Admissions {
  private static final int APPROVAL_POLL_MILLIS = 100;
  private static final int EXPIRY_SWEEP_MILLIS = 1000;

  /** A call on its way to a verdict. */
  private record Attempt(
      Origin origin, Event.Call call, Json request, Caller caller, long startNanos) {}

  private final Vertx vertx;
  private final Ledger ledger;
  private final Reader reader;
  private final Supplier<Config> config;
  private final Supplier<String> consoleUrl;
  private final Consumer<String> notices;
  private final Log log;

  Admissions(
      Vertx vertx,
      Ledger ledger,
      Reader reader,
      Supplier<Config> config,
      Supplier<String> consoleUrl,
      Consumer<String> notices,
      Log log) {
    this.vertx = vertx;
    this.ledger = ledger;
    this.reader = reader;
    this.config = config;
    this.consoleUrl = consoleUrl;
    this.notices = notices;
    this.log = log;
    vertx.setPeriodic(EXPIRY_SWEEP_MILLIS, _ -> expireRequests());
  }

  Future<Admission> call(
      Origin origin, Event.Call call, Json request, @Nullable String approvalId, Caller caller) {
    Attempt attempt = new Attempt(origin, call, request, caller, System.nanoTime());
    return reader
        .read(call, call.arguments())
        .compose(
            read ->
                read.inspection().isUneventful()
                        && !read.inspection().hasEffects()
                        && approvalId == null
                    ? Future.succeededFuture(new Admission.Admitted(origin, call, 0, read.detail()))
                    : decide(attempt, read, approvalId, null))
        .onFailure(log::fault)
        .otherwise(cause -> refusal(Refusals.unrecorded(cause, false), null, ""));
  }

  Future<Runner.Held> heldRequest(Origin origin, String id) {
    return ledger
        .store()
        .submit(
            sql -> {
              Optional<Approval> approval =
                  Approvals.get(sql, id)
                      .filter(
                          found ->
                              found.principal().equals(origin.principal().name())
                                  && found.conversation().equals(origin.conversation()));
              Verdict why =
                  approval
                      .map(found -> Refusals.spent(found.state()))
                      .orElse(Refusals.unknownRequest());
              return new Runner.Held(
                  approval.flatMap(_ -> ledger.approvals().request(sql, id)).orElse(null),
                  refusal(why, approval.orElse(null), ""));
            });
  }

  private Future<Admission> decide(
      Attempt attempt, Reader.Read read, @Nullable String awaited, @Nullable String offered) {
    Config current = config.get();
    return ledger
        .store()
        .submit(
            sql ->
                new Judge(ledger, current, sql, attempt.origin(), read.inspection())
                    .call(attempt.call(), read.detail(), attempt.request(), awaited))
        .compose(
            ruled -> {
              announce(attempt, ruled);
              Approval approval = ruled.approval();
              if (ruled.verdict().decision() == Decision.ALLOW) {
                if (approval != null && approval.state() == Approval.State.APPROVED) {
                  attempt.caller().used(approval);
                }
                return Future.succeededFuture(
                    new Admission.Admitted(
                        attempt.origin(), attempt.call(), ruled.record(), read.detail()));
              } else if (ruled.verdict().decision() == Decision.DENY || approval == null) {
                return Future.succeededFuture(
                    refusal(ruled.verdict(), approval, ruled.taintSource()));
              }
              if (!approval.id().equals(offered) && !attempt.caller().left()) {
                attempt.caller().waitsFor(approval);
              }
              return awaitPerson(attempt, ruled.verdict(), approval, current);
            });
  }

  /** Looks again at intervals, since the answer may come from another process. */
  private Future<Admission> awaitPerson(
      Attempt attempt, Verdict verdict, Approval approval, Config current) {
    boolean patient =
        System.nanoTime() - attempt.startNanos() < current.approving().patience().toNanos();
    if (attempt.caller().left() || (!patient && attempt.caller().attending())) {
      boolean resumable = !attempt.request().equals(JsonObject.EMPTY);
      return Future.succeededFuture(
          new Admission.Refused(
              verdict, approval, Refusals.pending(verdict, approval, consoleUrl.get(), resumable)));
    }
    return vertx
        .timer(APPROVAL_POLL_MILLIS, TimeUnit.MILLISECONDS)
        .compose(
            _ ->
                ledger
                    .store()
                    .submit(
                        sql ->
                            Approvals.stillPending(sql, approval.id(), ledger.clock().instant())))
        .compose(
            pending ->
                pending || attempt.caller().left() || !attempt.caller().attending()
                    ? awaitPerson(attempt, verdict, approval, current)
                    // Read again: the policy may have changed while the call waited.
                    : reader
                        .read(asOfNow(attempt), attempt.call().arguments())
                        .compose(read -> decide(attempt, read, approval.id(), approval.id())));
  }

  /** The call with its principal and pin as they stand after a wait. */
  private Event.Call asOfNow(Attempt attempt) {
    Event.Call call = attempt.call();
    return new Event.Call(
        config.get().access().current(call.principal().name()),
        call.tool(),
        call.arguments(),
        call.extra(),
        call.part(),
        call.withheld() || attempt.caller().withheldNow());
  }

  private void announce(Attempt attempt, Judge.Ruled ruled) {
    if (!ruled.news() && !log.debugging()) {
      return;
    }
    String call = attempt.call().tool().name() + " by " + attempt.origin().principal().name();
    if (!ruled.news()) {
      log.debug(ruled.verdict().decision().word() + ": " + call);
    } else if (ruled.verdict().decision() == Decision.APPROVE && ruled.approval() != null) {
      notices.accept(
          "%s waits for approval (rule %s): request %s at %s"
              .formatted(call, ruled.verdict().rule(), ruled.approval().id(), consoleUrl.get()));
    } else {
      notices.accept(
          "%s was denied (rule %s): record %d"
              .formatted(call, ruled.verdict().rule(), ruled.record()));
    }
  }

  private static Admission.Refused refusal(
      Verdict verdict, @Nullable Approval approval, String taintSource) {
    return new Admission.Refused(
        verdict,
        approval,
        Refusals.denied(verdict)
            + (taintSource.isEmpty() ? "" : " The tainted conversation is " + taintSource + "."));
  }

  private void expireRequests() {
    ledger
        .store()
        .submit(sql -> ledger.approvals().expire(sql, ledger.clock().instant()))
        .onFailure(cause -> log.debug("requests could not be expired: " + cause.getMessage()));
  }
}
