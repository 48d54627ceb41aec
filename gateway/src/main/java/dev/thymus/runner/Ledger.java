package dev.thymus.runner;

import dev.thymus.approval.Allowances;
import dev.thymus.approval.Answer;
import dev.thymus.approval.Approval;
import dev.thymus.approval.Approvals;
import dev.thymus.approval.Pins;
import dev.thymus.audit.AuditTrail;
import dev.thymus.auth.Keys;
import dev.thymus.checkpoint.Allowance;
import dev.thymus.config.UsageException;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.time.Instant;
import java.time.InstantSource;

/**
 * The store and everything that is kept in it. Gateways, the console and commands all work through
 * one.
 */
public record Ledger(
    Store store,
    InstantSource clock,
    AuditTrail audit,
    Keys keys,
    Approvals approvals,
    Allowances allowances,
    Pins pins,
    Conversations conversations,
    Sightings sightings)
    implements AutoCloseable {

  public static Ledger on(Store store, InstantSource clock) {
    AuditTrail audit = new AuditTrail(store);
    Allowances allowances = new Allowances(store, audit);
    return new Ledger(
        store,
        clock,
        audit,
        new Keys(store, audit, clock),
        new Approvals(store, audit),
        allowances,
        new Pins(store, audit),
        new Conversations(store, audit, allowances),
        new Sightings(store));
  }

  /**
   * Carries out a person's answer to a request, inside a transaction.
   *
   * @param by where they answered: {@code cli}, {@code console} or {@code form}
   * @throws UsageException when the request is unknown, or no longer pending
   */
  public Approval answer(Sql sql, String id, Answer answer, String by) {
    Instant now = clock.instant();
    Approval approval =
        Approvals.get(sql, id)
            .orElseThrow(
                () ->
                    new UsageException(
                        "there is no request " + id + "; see `thymus approvals list`"));
    if (approval.state() != Approval.State.PENDING || !now.isBefore(approval.expires())) {
      throw new UsageException(
          "request "
              + id
              + " is already "
              + (approval.state() == Approval.State.PENDING ? "expired" : approval.state().word()));
    }
    if (!approval.admits(answer)) {
      String neighbour = approval.shown().text("sees_taint_of");
      throw new UsageException(
          answer == Answer.FRESH_START && neighbour != null
              ? "a fresh start would not help, as the conversation sees the taint of "
                  + neighbour
                  + "; clear that with `thymus conversations reset`"
              : "\""
                  + answer.label()
                  + "\" does not apply to request "
                  + id
                  + ", which "
                  + approval.rules()
                  + " asked for; approve it once");
    }
    approvals.answer(sql, approval, answer, by, now);
    switch (answer) {
      case ALWAYS_DESTINATION ->
          approval
              .destinations()
              .forEach(
                  destination ->
                      allow(
                          sql,
                          approval,
                          new Allowance(Allowance.Kind.DESTINATION, destination),
                          by));
      case ALWAYS_TOOL ->
          approval.toolAllowances().forEach(allowance -> allow(sql, approval, allowance, by));
      case FRESH_START -> reset(sql, approval.principal(), approval.conversation(), by);
      case ONCE, DENY -> {}
    }
    return approval;
  }

  /** A person's declaration that the conversation starts afresh. */
  public void reset(Sql sql, String principal, String conversation, String by) {
    conversations.reset(
        sql, principal, conversation, by, "A person declared a fresh start.", clock.instant());
  }

  @Override
  public void close() {
    store.close();
  }

  private void allow(Sql sql, Approval approval, Allowance allowance, String by) {
    allowances.add(sql, new Allowances.Held(approval.principal(), allowance), by, clock.instant());
  }
}
