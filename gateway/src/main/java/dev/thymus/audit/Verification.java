package dev.thymus.audit;

import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.security.MessageDigest;
import java.util.List;

/**
 * The outcome of checking the whole chain.
 *
 * @param good how many records, from the first, are sound
 * @param problem what is wrong with the next one, or "" when the chain is whole
 */
public record Verification(long good, String problem) {
  private static final int PAGE = 1000;

  public static Verification of(Store store) {
    return store.read(sql -> walk(sql, new Chain(store.key())));
  }

  public boolean intact() {
    return problem.isEmpty();
  }

  private static Verification walk(Sql sql, Chain chain) {
    Chain.Head head = Chain.Head.START;
    for (List<AuditRecord> page = AuditQuery.ALL.earliest(sql, PAGE);
        !page.isEmpty();
        page = AuditQuery.ALL.after(head.seq()).earliest(sql, PAGE)) {
      for (AuditRecord record : page) {
        Chain.Head next = chain.link(head, record.entry());
        if (record.seq() != next.seq()) {
          return new Verification(head.seq(), "record " + next.seq() + " is missing");
        }
        if (!MessageDigest.isEqual(next.hash(), record.hash())) {
          return new Verification(head.seq(), "record " + next.seq() + " was changed or moved");
        }
        head = next;
      }
    }
    return new Verification(
        head.seq(),
        chain.isSavedHead(sql, head)
            ? ""
            : "record " + (head.seq() + 1) + " is missing: the trail ends before its signed head");
  }
}
