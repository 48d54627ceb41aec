package dev.thymus.runner;

import dev.thymus.approval.Answer;
import dev.thymus.approval.Approval;
import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.config.Config;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Log;
import dev.thymus.log.Printable;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes every door's events through the checkpoint. Call it on the event loop, where its futures
 * complete. They never fail: what cannot be checked or recorded is refused, with the reason.
 */
public final class Runner {

  private final Ledger ledger;
  private final Supplier<Rules> rules;
  private final Reader reader;
  private final Admissions admissions;
  private final Definitions definitions;
  private final Log log;

  /** Notices are for people: a call that waits or was denied, or a tool that is withheld. */
  public Runner(
      Vertx vertx,
      Ledger ledger,
      Supplier<Rules> rules,
      Supplier<String> consoleUrl,
      Consumer<String> notices,
      Log log) {

    this.ledger = ledger;
    this.rules = rules;

    this.log = log;
    Consumer<String> tell =
        notice -> {
          log.info(notice);
          notices.accept("Thymus: " + notice);
        };
    reader = new Reader(vertx, rules, ledger.clock());
    admissions =
        new Admissions(vertx, ledger, reader, () -> rules.get().config(), consoleUrl, tell, log);
    definitions = new Definitions(ledger, reader, rules, tell);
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

  public Definitions definitions() {
    return definitions;
  }

  Reader reader() {
    return reader;
  }

  /**
   * Judges a call, and waits a while for a person if it needs one.
   *
   * @param request the door's own form of the call, which {@link #heldRequest} gives back
   * @param approvalId the request that this call resumes and may not do without, or null
   */
  public Future<Admission> call(
      Origin origin, Event.Call call, Json request, @Nullable String approvalId, Caller caller) {
    return admissions.call(origin, call, request, approvalId, caller);
  }

  /**
   * The call behind a request of this conversation; if it can no longer run, a failure that says
   * why.
   */
  public Future<Held> heldRequest(Origin origin, String id) {
    return admissions.heldRequest(origin, id);
  }

  /** Runs a scan of the content: at once, or on a worker if it is large. */
  public <T> Future<T> reading(Json content, Supplier<T> scan) {
    return reader.reading(content, scan);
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

  /** A held call's request, or null and what to say instead. */
  public record Held(@Nullable Json request, Admission.Refused otherwise) {}

  /** Carries out what a person answered in their client's own form. */
  public Future<Approval> answer(Approval approval, Answer answer) {
    return ledger.store().submit(sql -> ledger.answer(sql, approval.id(), answer, "form"));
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
    return reader
        .read(event, content)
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
        .onFailure(log::fault)
        .otherwise(
            cause -> new Delivery(Refusals.unrecorded(cause, true), JsonObject.EMPTY, List.of()));
  }
}
