package dev.thymus.approval;

import dev.thymus.audit.AuditTrail;
import dev.thymus.audit.Entry;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import dev.thymus.verdict.Decision;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of requests. Methods that change it run inside the store's transactions. */
public final class Approvals implements Store.Cache {
  private static final String SEALING = "approval";
  private static final String SELECT =
      "SELECT id, principal, conversation, tool, digest, state, open, created, expires, shown FROM approvals WHERE ";

  private final Store store;
  private final AuditTrail audit;
  private @Nullable Boolean anyOpen;

  public Approvals(Store store, AuditTrail audit) {
    this.store = store;
    this.audit = audit;
    store.register(this);
  }

  public static Optional<Approval> get(Sql sql, String id) {
    return sql.first(SELECT + "id = ?", Approval::read, id);
  }

  /** The requests that wait for a person, with those of one conversation and tool together. */
  public static List<Approval> pending(Sql sql, Instant now) {
    return sql.query(
        SELECT
            + "open = 1 AND expires > ? AND state = 'pending' ORDER BY principal, conversation, tool, created",
        Approval::read,
        now.toEpochMilli());
  }

  public static boolean stillPending(Sql sql, String id, Instant now) {
    return sql.first(
            "SELECT 1 FROM approvals WHERE id = ? AND state = 'pending' AND expires > ?",
            _ -> true,
            id,
            now.toEpochMilli())
        .isPresent();
  }

  /** Whether any request is open, so that most calls need not look for theirs. */
  public boolean anyOpen(Sql sql) {
    if (anyOpen == null) {
      anyOpen = sql.first("SELECT 1 FROM approvals WHERE open = 1 LIMIT 1", _ -> true).isPresent();
    }
    return anyOpen;
  }

  public Optional<Approval> openFor(
      Sql sql, String principal, String conversation, String digest, Instant now) {
    return sql.first(
        SELECT + "open = 1 AND expires > ? AND principal = ? AND conversation = ? AND digest = ?",
        Approval::read,
        now.toEpochMilli(),
        principal,
        conversation,
        digest);
  }

  /** Keeps the request, and the door's own form of the call, encrypted, for resuming it. */
  public void add(Sql sql, Approval approval, Json request) {
    sql.update(
        "INSERT INTO approvals (id, principal, conversation, tool, digest, state, open, created, expires, shown, sealed_call) VALUES (?, ?, ?, ?, ?, 'pending', 1, ?, ?, ?, ?)",
        approval.id(),
        approval.principal(),
        approval.conversation(),
        approval.tool(),
        approval.digest(),
        approval.created().toEpochMilli(),
        approval.expires().toEpochMilli(),
        approval.shown().toBytes(),
        store.key().seal(SEALING, request.toBytes()));
    anyOpen = true;
  }

  /** The call that an open request stands for. */
  public Optional<Json> request(Sql sql, String id) {
    return sql.first(
        "SELECT sealed_call FROM approvals WHERE id = ? AND open = 1",
        row -> Json.parse(store.key().unseal(SEALING, row.bytes("sealed_call"))),
        id);
  }

  /** Notes a person's answer, which a call then has as long again to pick up. */
  public void answer(Sql sql, Approval approval, Answer answer, String by, Instant now) {
    boolean denied = answer == Answer.DENY;
    long lifetime = approval.expires().toEpochMilli() - approval.created().toEpochMilli();
    sql.update(
        "UPDATE approvals SET state = ?, expires = ? WHERE id = ?",
        (denied ? Approval.State.DENIED : Approval.State.APPROVED).word(),
        now.toEpochMilli() + lifetime,
        approval.id());
    record(
        sql,
        approval,
        by,
        now,
        denied ? "approval.denied" : "approval.granted",
        "A person answered: " + answer.label() + ".");
  }

  public void close(Sql sql, Approval approval, Approval.State state) {
    sql.update(
        "UPDATE approvals SET state = ?, open = 0, sealed_call = ? WHERE id = ?",
        state.word(),
        new byte[0],
        approval.id());
    anyOpen = null;
  }

  /**
   * Undoes the use of an approval by a call that went nowhere. It must be made again, not resumed.
   */
  public void reopen(Sql sql, Approval approval) {
    sql.update(
        "UPDATE approvals SET state = ?, open = 1, sealed_call = ? WHERE id = ?",
        Approval.State.APPROVED.word(),
        store.key().seal(SEALING, JsonObject.EMPTY.toBytes()),
        approval.id());
    anyOpen = true;
  }

  /** Closes the requests whose time is up, and returns how many. */
  public int expire(Sql sql, Instant now) {
    List<Approval> due =
        anyOpen(sql)
            ? sql.query(SELECT + "open = 1 AND expires <= ?", Approval::read, now.toEpochMilli())
            : List.of();
    for (Approval approval : due) {
      close(
          sql,
          approval,
          approval.state() == Approval.State.DENIED
              ? Approval.State.DENIED
              : Approval.State.EXPIRED);
      if (approval.state() == Approval.State.PENDING) {
        record(sql, approval, "thymus", now, "approval.expired", "Nobody answered in time.");
      }
    }
    return due.size();
  }

  @Override
  public void othersWrote() {
    anyOpen = null;
  }

  private void record(
      Sql sql, Approval approval, String by, Instant now, String rule, String reason) {
    Decision decision = rule.equals("approval.granted") ? Decision.ALLOW : Decision.DENY;
    audit.append(
        sql,
        new Entry(
            now,
            approval.principal(),
            approval.conversation(),
            by,
            "approval",
            approval.tool(),
            decision.word(),
            rule,
            reason,
            Json.object("approval_id", approval.id()).toBytes()));
  }
}
