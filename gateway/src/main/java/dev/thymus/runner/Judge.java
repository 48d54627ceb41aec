package dev.thymus.runner;

import dev.thymus.approval.Approval;
import dev.thymus.approval.Approvals;
import dev.thymus.approval.Evidence;
import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Inspection;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.config.Config;
import dev.thymus.flow.Exposure;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.Sql;
import dev.thymus.store.Tokens;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Ruling;
import dev.thymus.verdict.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One event's turn in a transaction: its verdict, its changes and its record happen together or not
 * at all.
 */
final class Judge {
  private static final int MOST_PENDING_PER_CONVERSATION = 20;
  private static final int MOST_PENDING_PER_PRINCIPAL = 200;

  private final Ledger ledger;
  private final Config config;
  private final Sql sql;
  private final Origin origin;
  private final Inspection inspection;
  private final Instant now;
  private final Sightings.@Nullable Sighting sighting;
  private final Conversations.View conversation;

  /**
   * How a call fared.
   *
   * @param approval the request that it waits for, was refused by or has closed
   * @param news whether this is the first that anyone hears of the refusal or the request
   * @param taintSource the id of the conversation whose taint a refused call met, or ""
   */
  record Ruled(
      Verdict verdict,
      long record,
      @Nullable Approval approval,
      boolean news,
      String taintSource) {}

  Judge(Ledger ledger, Config config, Sql sql, Origin origin, Inspection inspection) {
    this.ledger = ledger;
    this.config = config;
    this.sql = sql;

    this.inspection = inspection;
    now = ledger.clock().instant();
    sighting = ledger.sightings().find(sql, origin, inspection.event(), now);
    this.origin = sighting == null ? origin : sighting.origin();
    conversation = ledger.conversations().open(sql, this.origin, now, config.sharedTaintIdle());
  }

  /**
   * Decides a call.
   *
   * @param request the door's form of it, kept if it must wait
   * @param awaited the id of the request that it is already waiting for
   */
  Ruled call(Event.Call call, JsonObject detail, Json request, @Nullable String awaited) {
    if (sighting != null && awaited == null) {
      return join(sighting, detail);
    }
    Approvals approvals = ledger.approvals();
    Approval prior =
        awaited != null
            ? Approvals.get(sql, awaited).orElseThrow()
            : approvals.anyOpen(sql)
                ? approvals
                    .openFor(
                        sql, origin.principal().name(), origin.conversation(), digest(call), now)
                    .orElse(null)
                : null;
    if (prior != null
        && (!prior.open()
            || prior.state() == Approval.State.DENIED
            || !now.isBefore(prior.expires()))) {
      // A denial is delivered once. The same call after that is a new question.
      if (prior.open() && prior.state() == Approval.State.DENIED) {
        approvals.close(sql, prior, Approval.State.DENIED);
      }
      return refuse(Refusals.spent(prior.state()), detail, prior);
    }
    Outcome outcome =
        inspection.decide(
            conversation,
            now,
            prior != null && prior.state() == Approval.State.APPROVED ? prior.rules() : List.of());
    return switch (outcome.verdict().decision()) {
      case ALLOW -> admit(outcome, detail, prior);
      case APPROVE -> ask(call, outcome, detail, request, prior, awaited != null);
      case DENY -> {
        conversation.keep(outcome, 0);
        yield refuse(outcome.verdict(), detail, null);
      }
    };
  }

  /**
   * Decides incoming text.
   *
   * @param always false to leave no record when there is nothing to say and nothing changes
   */
  Verdict incoming(String event, JsonObject detail, boolean always, Rider rider) {
    Outcome outcome = inspection.decide(conversation, now);
    if (always || !outcome.verdict().rulings().isEmpty() || conversation.isChangedBy(outcome)) {
      conversation.keep(
          outcome,
          record(
              event,
              outcome.verdict(),
              conversation.isTaintedBy(outcome) ? detail.with("taints", true) : detail));
    }
    if (sighting != null && always) {
      sighting.forget(sql);
    }
    rider.write(sql, outcome.verdict(), conversation.exposure().tainted());
    return outcome.verdict();
  }

  private Ruled join(Sightings.Sighting seen, JsonObject detail) {
    Verdict verdict = Sightings.Sighting.standing(inspection.decide(conversation, now).verdict());
    if (verdict.decision() == Decision.DENY) {
      seen.forget(sql);
      return refuse(verdict, detail, null);
    }
    seen.claim(sql);
    return new Ruled(
        verdict, record("call", verdict, detail.with("joined", true)), null, false, "");
  }

  private Ruled admit(Outcome outcome, JsonObject detail, @Nullable Approval prior) {
    if (prior != null) {
      ledger.approvals().close(sql, prior, Approval.State.USED);
    }
    boolean recordFirst =
        inspection.hasEffects()
            || prior != null
            || !outcome.verdict().rulings().isEmpty()
            || conversation.isChangedBy(outcome);
    long record = recordFirst ? record("call", outcome.verdict(), withRequest(detail, prior)) : 0;
    conversation.keep(outcome, record);
    return new Ruled(outcome.verdict(), record, prior, false, "");
  }

  private Ruled ask(
      Event.Call call,
      Outcome outcome,
      JsonObject detail,
      Json request,
      @Nullable Approval prior,
      boolean waiting) {
    Verdict verdict = outcome.verdict();
    if (prior != null && prior.state() == Approval.State.PENDING) {
      return new Ruled(
          verdict,
          waiting ? 0 : record("call", verdict, withRequest(detail, prior)),
          prior,
          false,
          "");
    }
    if (prior != null) {
      ledger.approvals().close(sql, prior, Approval.State.REPLACED);
    }
    List<Approval> pending =
        Approvals.pending(sql, now).stream()
            .filter(other -> other.principal().equals(origin.principal().name()))
            .toList();
    int here =
        (int)
            pending.stream()
                .filter(other -> other.conversation().equals(origin.conversation()))
                .count();
    if (here >= MOST_PENDING_PER_CONVERSATION || pending.size() >= MOST_PENDING_PER_PRINCIPAL) {
      return refuse(Refusals.flood(pending.size()), detail, null);
    }
    long taintRecord =
        Optional.ofNullable(conversation.exposure().taint())
            .map(Exposure.Source::record)
            .orElse(0L);
    Json arguments =
        inspection.redacted() instanceof Json.Array(var both)
                && !call.extra().isEmpty()
                && call.extra().without("_meta").isEmpty()
            ? both.getFirst()
            : inspection.redacted();
    Conversation neighbour = conversation.taintedNeighbour();
    JsonObject shown =
        Evidence.gather(sql, verdict, outcome.question(), arguments, taintRecord)
            .with("sees_taint_of", neighbour == null ? null : neighbour.id());
    Approval approval =
        new Approval(
            Tokens.random(5),
            origin.principal().name(),
            origin.conversation(),
            call.tool().name(),
            digest(call),
            Approval.State.PENDING,
            true,
            now,
            now.plus(config.approving().timeout()),
            shown);
    ledger.approvals().add(sql, approval, request);
    return new Ruled(
        verdict, record("call", verdict, withRequest(detail, approval)), approval, true, "");
  }

  private Ruled refuse(Verdict verdict, JsonObject detail, @Nullable Approval approval) {
    Conversation source = verdict.rule().startsWith("flow.") ? conversation.taintSource() : null;
    return new Ruled(
        verdict,
        record("call", verdict, withRequest(detail, approval)),
        approval,
        true,
        source == null ? "" : source.id());
  }

  private long record(String event, Verdict verdict, JsonObject detail) {
    JsonObject whole =
        detail
            .with("tainted", detail.has("taints") || conversation.exposure().tainted())
            .with(
                "rulings",
                verdict.rulings().size() > 1
                    ? verdict.rulings().stream().map(Judge::toJson).toList()
                    : null);
    Decision decision = verdict.decision();
    return ledger
        .audit()
        .append(
            sql,
            new Entry(
                now,
                origin.principal().name(),
                origin.conversation(),
                origin.door(),
                event,
                inspection.toolName(),
                decision.word(),
                verdict.rule(),
                verdict.reason(),
                whole.toBytes()));
  }

  private static Json toJson(Ruling ruling) {
    return Json.object(
        "decision", ruling.decision().word(), "rule", ruling.rule(), "reason", ruling.reason());
  }

  private static JsonObject withRequest(JsonObject detail, @Nullable Approval approval) {
    return approval == null ? detail : detail.with("approval_id", approval.id());
  }

  /**
   * What makes two calls the same. Metadata is the client's, not the model's, and differs on each
   * try.
   */
  private static String digest(Event.Call call) {
    return Tokens.sha256(
        Json.array(
                call.tool().name(),
                call.tool().kind().name(),
                call.arguments(),
                call.extra().without("_meta"))
            .sorted()
            .toBytes());
  }
}
