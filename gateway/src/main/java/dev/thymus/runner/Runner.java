package dev.thymus.runner;

import dev.thymus.approval.Answer;
import dev.thymus.approval.Approval;
import dev.thymus.approval.Approvals;
import dev.thymus.approval.Pin;
import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Inspection;
import dev.thymus.config.Config;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Log;
import dev.thymus.log.Printable;
import dev.thymus.scan.JsonText;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes every door's events through the checkpoint. Call it on the event loop, where its futures
 * complete. They never fail: what cannot be checked or recorded is refused, with the reason.
 */
public final class Runner {
  /** More text than this is read on a worker, so that it holds no small call up. */
  private static final int INLINE_CHARACTERS = 32 << 10;

  private static final int APPROVAL_POLL_MILLIS = 100;
  private static final int EXPIRY_SWEEP_MILLIS = 1000;

  private final Vertx vertx;
  private final Ledger ledger;
  private final Supplier<Rules> rules;
  private final Supplier<String> consoleUrl;
  private final Consumer<String> notices;
  private final Log log;

  record Read(Inspection inspection, JsonObject detail, @Nullable Json content) {}

  /** A call on its way to a verdict. */
  private record Attempt(
      Origin origin, Event.Call call, Json request, Caller caller, long startNanos) {}

  /** Notices are for people: a call that waits or was denied, or a tool that is withheld. */
  public Runner(
      Vertx vertx,
      Ledger ledger,
      Supplier<Rules> rules,
      Supplier<String> consoleUrl,
      Consumer<String> notices,
      Log log) {
    this.vertx = vertx;
    this.ledger = ledger;
    this.rules = rules;
    this.consoleUrl = consoleUrl;
    this.notices = notices;
    this.log = log;
    vertx.setPeriodic(EXPIRY_SWEEP_MILLIS, _ -> expireRequests());
  }

  public Config config() {
    return rules.get().config();
  }

  public Checkpoint checkpoint() {
    return rules.get().checkpoint();
  }

  public Ledger ledger() {
    return ledger;
  }

  /**
   * Judges a call, and waits a while for a person if it needs one.
   *
   * @param request the door's own form of the call, which {@link #heldRequest} gives back
   * @param approvalId the request that this call resumes and may not do without, or null
   */
  public Future<Admission> call(
      Origin origin, Event.Call call, Json request, @Nullable String approvalId, Caller caller) {
    Attempt attempt = new Attempt(origin, call, request, caller, System.nanoTime());
    return read(call, call.arguments())
        .compose(
            read ->
                read.inspection().isUneventful()
                        && !read.inspection().hasEffects()
                        && approvalId == null
                    ? Future.succeededFuture(new Admission.Admitted(origin, call, 0, read.detail()))
                    : decide(attempt, read, approvalId, null))
        .otherwise(cause -> refusal(unrecorded(cause, false), null, ""));
  }

  /** Judges and records the answer to an admitted call. */
  public Future<Delivery> result(Admission.Admitted admitted, Json content, boolean failed) {
    Event.Result event = new Event.Result(admitted.call(), content, failed);
    return admitted.record() == 0
        ? deliver(admitted.origin(), event, content, "call", admitted.detail(), true)
        : deliver(
            admitted.origin(),
            event,
            content,
            "result",
            Json.object("call", admitted.record()),
            true);
  }

  /** Records an admitted call that has no result of its own, unless it is on record already. */
  public Future<Delivery> record(Admission.Admitted admitted) {
    Event.Call call = admitted.call();
    Tool silent =
        new Tool(
            call.tool().name(), call.tool().upstream(), "", Tool.Kind.SERVER, JsonObject.EMPTY);
    return admitted.record() != 0
        ? Future.succeededFuture(new Delivery(Verdict.ALLOW, JsonObject.EMPTY, List.of()))
        : result(
            new Admission.Admitted(
                admitted.origin(),
                new Event.Call(call.principal(), silent, JsonObject.EMPTY),
                0,
                admitted.detail()),
            JsonObject.EMPTY,
            false);
  }

  /**
   * Judges other incoming text, such as progress, a listing or a question. It is recorded only if
   * it matters.
   */
  public Future<Delivery> interim(Origin origin, Event.Call call, Json content) {
    return deliver(
        origin,
        new Event.Result(call, content, false),
        content,
        "result",
        Json.object("interim", true),
        false);
  }

  public Future<Delivery> prompt(Origin origin, Event.Prompt prompt) {
    return deliver(origin, prompt, Json.of(prompt.text()), "prompt", JsonObject.EMPTY, true);
  }

  public Future<Delivery> reply(Origin origin, Event.Reply reply) {
    return reply(origin, reply, Rider.NONE);
  }

  public Future<Delivery> reply(Origin origin, Event.Reply reply, Rider rider) {
    return deliver(origin, reply, Json.of(reply.text()), "reply", JsonObject.EMPTY, true, rider);
  }

  /**
   * Records a call that a door could not take anywhere, such as one to a tool that does not exist.
   */
  public Future<Long> recordRefusal(Origin origin, String tool, Ruling ruling) {
    Entry entry =
        new Entry(
            ledger.clock().instant(),
            origin.principal().name(),
            origin.conversation(),
            origin.door(),
            "call",
            Printable.line(rules.get().checkpoint().withoutSecrets(tool), 200),
            ruling.decision().word(),
            ruling.rule(),
            ruling.reason(),
            Json.object("unrouted", true).toBytes());
    return ledger.store().submit(sql -> ledger.audit().append(sql, entry)).otherwise(0L);
  }

  /**
   * The call behind a request of this conversation; if it can no longer run, a failure that says
   * why.
   */
  public Future<Held> heldRequest(Origin origin, String id) {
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
              return new Held(
                  approval.flatMap(_ -> ledger.approvals().request(sql, id)).orElse(null),
                  refusal(why, approval.orElse(null), ""));
            });
  }

  /** A held call's request, or null and what to say instead. */
  public record Held(@Nullable Json request, Admission.Refused otherwise) {}

  /** Carries out what a person answered in their client's own form. */
  public Future<Approval> answer(Approval approval, Answer answer) {
    return ledger.store().submit(sql -> ledger.answer(sql, approval.id(), answer, "form"));
  }

  /** The entry of a listing without any credential that Thymus holds. */
  public JsonObject withoutCredentials(JsonObject entry) {
    JsonText text = JsonText.of(entry);
    return (JsonObject) text.replace(config().credentials().find(text.text()), _ -> "[redacted]");
  }

  /**
   * Scans and pins what an upstream offers. Afterwards the pins know whether each definition is
   * accepted.
   */
  public Future<List<Pin>> pin(List<Tool> tools) {
    return onWorker(
            () ->
                tools.stream()
                    .map(
                        tool ->
                            new Pin(
                                Pin.hashOf(tool),
                                tool,
                                rules.get().checkpoint().poisonIn(tool, ledger.clock().instant())))
                    .toList())
        .compose(
            seen ->
                ledger
                    .store()
                    .submit(
                        sql ->
                            seen.stream()
                                .flatMap(
                                    pin ->
                                        ledger
                                            .pins()
                                            .see(sql, pin, ledger.clock().instant())
                                            .stream())
                                .toList()))
        .onSuccess(
            withheld ->
                withheld.forEach(
                    pin ->
                        tell(
                            "%s is withheld. %s Review it with `thymus tools accept %s`."
                                .formatted(pin.tool().name(), pin.reason(), pin.tool().name()))));
  }

  private Future<Admission> decide(
      Attempt attempt, Read read, @Nullable String awaited, @Nullable String offered) {
    Config config = config();
    return ledger
        .store()
        .submit(
            sql ->
                new Judge(ledger, config, sql, attempt.origin(), read.inspection())
                    .call(attempt.call(), read.detail(), attempt.request(), awaited))
        .compose(
            ruled -> {
              announce(attempt, ruled);
              Approval approval = ruled.approval();
              if (ruled.verdict().decision() == Decision.ALLOW) {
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
              return awaitPerson(attempt, ruled.verdict(), approval, config);
            });
  }

  /** Looks again at intervals, since the answer may come from another process. */
  private Future<Admission> awaitPerson(
      Attempt attempt, Verdict verdict, Approval approval, Config config) {
    boolean patient =
        System.nanoTime() - attempt.startNanos() < config.approving().patience().toNanos();
    if (attempt.caller().left() || (!patient && attempt.caller().attending())) {
      return Future.succeededFuture(
          new Admission.Refused(
              verdict, approval, Refusals.pending(verdict, approval, consoleUrl.get())));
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
                    ? awaitPerson(attempt, verdict, approval, config)
                    // Read again: the policy may have changed while the call waited.
                    : read(asOfNow(attempt), attempt.call().arguments())
                        .compose(read -> decide(attempt, read, approval.id(), approval.id())));
  }

  /** The call with its principal and pin as they stand after a wait. */
  private Event.Call asOfNow(Attempt attempt) {
    Event.Call call = attempt.call();
    return new Event.Call(
        config().access().current(call.principal().name()),
        call.tool(),
        call.arguments(),
        call.extra(),
        call.part(),
        call.withheld() || attempt.caller().withheldNow());
  }

  private Future<Delivery> deliver(
      Origin origin, Event event, Json content, String kind, JsonObject context, boolean always) {
    return deliver(origin, event, content, kind, context, always, Rider.NONE);
  }

  private Future<Delivery> deliver(
      Origin origin,
      Event event,
      Json content,
      String kind,
      JsonObject context,
      boolean always,
      Rider rider) {
    Config config = config();
    return read(event, content)
        .compose(
            read -> {
              Future<Verdict> judged =
                  !always && read.inspection().isUneventful()
                      ? Future.succeededFuture(Verdict.ALLOW)
                      : ledger
                          .store()
                          .submit(
                              sql ->
                                  new Judge(ledger, config, sql, origin, read.inspection())
                                      .incoming(
                                          kind, context.withAll(read.detail()), always, rider));
              return judged.map(
                  verdict ->
                      new Delivery(
                          verdict,
                          read.content() == null ? content : read.content(),
                          read.inspection().notices(),
                          read.inspection().findings()));
            })
        .otherwise(cause -> new Delivery(unrecorded(cause, true), JsonObject.EMPTY, List.of()));
  }

  private Future<Read> read(Event event, Json content) {
    return reading(content, () -> readNow(event));
  }

  /** Runs a scan of the content: at once, or on a worker if it is large. */
  public <T> Future<T> reading(Json content, Supplier<T> scan) {
    if (isLarge(content)) {
      return onWorker(scan::get);
    }
    try {
      return Future.succeededFuture(scan.get());
    } catch (RuntimeException | StackOverflowError e) {
      return Future.failedFuture(e);
    }
  }

  Read readNow(Event event) {
    Rules current = rules.get();
    Inspection inspection = current.checkpoint().inspect(event, ledger.clock().instant());
    return new Read(
        inspection,
        Details.of(inspection, current.config().storage().recordedBytes()),
        event instanceof Event.Call ? null : inspection.content());
  }

  <T> Future<T> onWorker(Callable<T> work) {
    return vertx.executeBlocking(work, false).map(Objects::requireNonNull);
  }

  private static boolean isLarge(Json content) {
    long[] length = {0};
    content.forEachText(text -> length[0] += text.length() + 1);
    return length[0] > INLINE_CHARACTERS;
  }

  private void announce(Attempt attempt, Judge.Ruled ruled) {
    if (!ruled.news() && !log.debugging()) {
      return;
    }
    String call = attempt.call().tool().name() + " by " + attempt.origin().principal().name();
    if (!ruled.news()) {
      log.debug(ruled.verdict().decision().word() + ": " + call);
    } else if (ruled.verdict().decision() == Decision.APPROVE && ruled.approval() != null) {
      tell(
          "%s waits for approval (rule %s): request %s at %s"
              .formatted(call, ruled.verdict().rule(), ruled.approval().id(), consoleUrl.get()));
    } else {
      tell(
          "%s was denied (rule %s): record %d"
              .formatted(call, ruled.verdict().rule(), ruled.record()));
    }
  }

  private void tell(String notice) {
    log.info(notice);
    notices.accept("Thymus: " + notice);
  }

  private static Admission.Refused refusal(
      Verdict verdict, @Nullable Approval approval, String taintSource) {
    return new Admission.Refused(
        verdict,
        approval,
        Refusals.denied(verdict)
            + (taintSource.isEmpty() ? "" : " The tainted conversation is " + taintSource + "."));
  }

  private Verdict unrecorded(Throwable cause, boolean ran) {
    log.fault(cause);
    return Refusals.unrecorded(cause, ran);
  }

  private void expireRequests() {
    ledger
        .store()
        .submit(sql -> ledger.approvals().expire(sql, ledger.clock().instant()))
        .onFailure(cause -> log.debug("requests could not be expired: " + cause.getMessage()));
  }
}
