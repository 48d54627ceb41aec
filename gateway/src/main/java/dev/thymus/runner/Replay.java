package dev.thymus.runner;

import dev.thymus.approval.Allowances;
import dev.thymus.approval.Pin;
import dev.thymus.audit.AuditRecord;
import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Allowance;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Inspection;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.config.Config;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Runs an audit trail through another policy, on a store of its own. The agent is taken to have
 * made the same calls; one that the new policy denies brings no result.
 */
public final class Replay implements AutoCloseable {
  private static final String REDACTED = "[redacted";
  private static final int MOST_OPEN_CALLS = 10_000;

  private final Rules rules;
  private final Map<String, Pin> definitions;
  private final Ledger ledger = Ledger.on(Store.inMemory(), InstantSource.system());

  /** Calls that the new policy lets run and whose results are still to come, by record. */
  private final Map<Long, Event.Call> running = new LinkedHashMap<>();

  /** For each conversation, why its state may not be what it would have been. */
  private final Map<List<String>, String> gaps = new HashMap<>();

  private long step;

  /**
   * A recorded call's verdict under the new policy.
   *
   * @param doubt why the verdict cannot be known, or ""
   */
  public record Again(AuditRecord record, Decision was, Verdict verdict, String doubt) {
    public boolean changed() {
      return was != verdict.decision();
    }

    public Json toJson() {
      Entry entry = record.entry();
      return Json.object(
          "seq",
          record.seq(),
          "principal",
          entry.principal(),
          "conversation",
          entry.conversation(),
          "tool",
          entry.tool(),
          "was",
          was.word(),
          "decision",
          doubt.isEmpty() ? verdict.decision().word() : "unknown",
          "rule",
          verdict.rule(),
          "reason",
          doubt.isEmpty() ? verdict.reason() : doubt);
    }
  }

  /** The definitions are those that tools were last seen with, by name. */
  public Replay(Config config, Map<String, Pin> definitions) {
    this.rules = Rules.of(config, ledger.store().key(), _ -> false);
    this.definitions = definitions;
  }

  /** Takes the next record, and answers if it is a call. */
  public Optional<Again> play(AuditRecord record) {
    return ledger.store().transact(sql -> play(sql, record.entry(), record.toJson(), record));
  }

  @Override
  public void close() {
    ledger.close();
  }

  private Optional<Again> play(Sql sql, Entry entry, JsonObject detail, AuditRecord record) {
    switch (entry.event()) {
      case "call" -> {
        return detail.has("unrouted") || detail.has("follow_up")
            ? Optional.empty()
            : call(sql, record, detail);
      }
      case "result" -> {
        Event.Call cause =
            detail.has("call")
                ? running.remove(detail.whole("call", 0))
                : new Event.Call(principal(entry), tool(entry, detail), JsonObject.EMPTY);
        if (cause != null) {
          result(sql, record, cause, detail);
        }
      }
      case "prompt" ->
          judge(
              sql,
              entry,
              new Event.Prompt(
                  principal(entry), detail.text("text", ""), detail.isTrue("users_words")),
              false);
      case "reset" -> {
        ledger
            .conversations()
            .reset(
                sql,
                entry.principal(),
                entry.conversation(),
                entry.door(),
                entry.reason(),
                entry.time());
        gaps.remove(List.of(entry.principal(), entry.conversation()));
      }
      case "allowance" -> allowance(sql, entry, detail);
      default -> {}
    }
    return Optional.empty();
  }

  private Optional<Again> call(Sql sql, AuditRecord record, JsonObject detail) {
    Entry entry = record.entry();
    Event.Call call =
        new Event.Call(
            principal(entry),
            tool(entry, detail),
            Json.of(detail.get("arguments")),
            detail.child("extra"),
            Event.Call.Part.FIRST,
            entry.rule().equals("pin.withheld"));
    Decision recorded = Decision.valueOf(entry.decision().toUpperCase(Locale.ROOT));
    // The record of a call that a person has answered follows the one that asked, which is the one
    // compared.
    boolean answered = detail.has("approval_id") && recorded != Decision.APPROVE;
    if (answered && recorded == Decision.DENY) {
      return Optional.empty();
    }
    Verdict verdict = judge(sql, entry, call, recorded == Decision.ALLOW);
    Again again = new Again(record, recorded, verdict, doubt(entry, detail, call, verdict));
    if (verdict.decision() == Decision.ALLOW
        && recorded != Decision.ALLOW
        && !rules.checkpoint().rolesOf(call.tool()).reasons().isEmpty()) {
      result(sql, record, call, Json.object("result", ""));
      gaps.put(
          List.of(entry.principal(), entry.conversation()),
          "the call of record " + record.seq() + " would have run, and there is no result of it");
    } else if (verdict.decision() != Decision.DENY && recorded == Decision.ALLOW) {
      ran(sql, record, call, detail);
    }
    return answered || entry.rule().equals("approval.flood")
        ? Optional.empty()
        : Optional.of(again);
  }

  private void ran(Sql sql, AuditRecord record, Event.Call call, JsonObject detail) {
    if (detail.has("result")) {
      result(sql, record, call, detail);
      return;
    }
    running.put(record.seq(), call);
    if (running.size() > MOST_OPEN_CALLS) {
      running.remove(running.keySet().iterator().next());
    }
  }

  private void result(Sql sql, AuditRecord record, Event.Call call, JsonObject detail) {
    judge(
        sql,
        record.entry(),
        new Event.Result(call, Json.of(detail.get("result")), detail.isTrue("failed")),
        false);
    if (detail.has("result_truncated")) {
      gaps.put(
          List.of(record.entry().principal(), record.entry().conversation()),
          "the result in record " + record.seq() + " is truncated");
    }
  }

  private String doubt(Entry entry, JsonObject detail, Event.Call call, Verdict verdict) {
    if (verdict.rule().startsWith("access.") || verdict.rule().startsWith("rate.")) {
      return "";
    } else if (detail.has("arguments_truncated")) {
      return "its arguments are truncated in the record";
    } else if (call.arguments().toString().contains(REDACTED)) {
      return "a secret in its arguments is redacted in the record";
    }
    // What a conversation has read matters only to calls with effects, and not to a flat denial.
    boolean readsState =
        rules.checkpoint().rolesOf(call.tool()).haveEffects()
            && verdict.decision() != Decision.DENY
            && rules.config().policy().containment() != Policy.Containment.OFF;
    return readsState
        ? gaps.getOrDefault(List.of(entry.principal(), entry.conversation()), "")
        : "";
  }

  /** Keeps the event's changes. If it really ran, a person is taken to agree to any question. */
  private Verdict judge(Sql sql, Entry entry, Event event, boolean ran) {
    Instant time = entry.time();
    Conversations.View view =
        ledger
            .conversations()
            .open(
                sql,
                new Origin(entry.door(), event.principal(), entry.conversation()),
                time,
                rules.config().sharedTaintIdle());
    Inspection inspection = rules.checkpoint().inspect(event, time);
    Outcome outcome = inspection.decide(view, time);
    view.keep(
        ran ? inspection.decide(view, time, outcome.verdict().askingRules()) : outcome, ++step);
    return outcome.verdict();
  }

  private void allowance(Sql sql, Entry entry, JsonObject detail) {
    Json named = detail.child("allowance");
    Allowances.Held held =
        new Allowances.Held(
            entry.principal(),
            new Allowance(
                Allowance.Kind.valueOf(named.text("kind", "").toUpperCase(Locale.ROOT)),
                named.text("value", "")));
    if (detail.isTrue("granted")) {
      ledger.allowances().add(sql, held, entry.door(), entry.time());
    } else {
      ledger.allowances().remove(sql, held, entry.door(), entry.time());
    }
  }

  private Principal principal(Entry entry) {
    return rules.config().access().current(entry.principal());
  }

  private Tool tool(Entry entry, JsonObject detail) {
    Tool.Kind kind = Tool.Kind.valueOf(detail.text("kind", "tool").toUpperCase(Locale.ROOT));
    Pin pin = definitions.get(entry.tool());
    return pin != null && kind == Tool.Kind.TOOL
        ? pin.tool()
        : new Tool(entry.tool(), "", entry.tool(), kind, JsonObject.EMPTY);
  }
}
