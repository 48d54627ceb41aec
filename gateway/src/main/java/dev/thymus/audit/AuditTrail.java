package dev.thymus.audit;

import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import org.jspecify.annotations.Nullable;

/** Appends to the chain, inside the store's transactions. */
public final class AuditTrail implements Store.Cache {
  private final Chain chain;
  private Chain.@Nullable Head head;
  private boolean appended;

  public AuditTrail(Store store) {
    chain = new Chain(store.key());
    store.register(this);
  }

  /** Returns the record's seq. */
  public long append(Sql sql, Entry entry) {
    Chain.Head next = chain.link(head == null ? loadHead(sql) : head, entry);
    sql.update(
        "INSERT INTO audit (seq, time, principal, conversation, door, event, tool, decision, rule, reason, hash, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        next.seq(),
        entry.time().toEpochMilli(),
        entry.principal(),
        entry.conversation(),
        entry.door(),
        entry.event(),
        entry.tool(),
        entry.decision(),
        entry.rule(),
        entry.reason(),
        next.hash(),
        entry.detail());
    head = next;
    appended = true;
    return next.seq();
  }

  /**
   * Goes on from the signed head. If that has been meddled with, a seq is skipped: signing a new
   * head over what is left would hide the damage for good.
   */
  private Chain.Head loadHead(Sql sql) {
    Chain.Head saved = chain.savedHead(sql);
    long last = AuditQuery.lastSeq(sql);
    return chain.isSavedHead(sql, saved) && last <= saved.seq()
        ? saved
        : new Chain.Head(last + 1, Chain.Head.START.hash());
  }

  @Override
  public void beforeCommit(Sql sql) {
    if (appended && head != null) {
      chain.saveHead(sql, head);
    }
    appended = false;
  }

  @Override
  public void othersWrote() {
    head = null;
  }
}
