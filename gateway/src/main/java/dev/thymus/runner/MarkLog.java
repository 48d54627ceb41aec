package dev.thymus.runner;

import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.store.Sql;
import java.util.List;

/**
 * A {@link Memory} and its log in the store. It reads only what it has not seen, and only when
 * asked.
 */
final class MarkLog {
  private static final int PAGE = 1000;

  private final String principal;
  private final String conversation;
  private final Memory memory = new Memory();
  private long lastRecord;
  private long checkedAt = -1;

  private record Logged(long record, byte[] marks) {}

  /** The conversation is "" for the principal's own log. */
  MarkLog(String principal, String conversation) {
    this.principal = principal;
    this.conversation = conversation;
  }

  /** The epoch changes whenever another process has written. */
  Memory memory(Sql sql, long epoch) {
    while (checkedAt != epoch) {
      List<Logged> page =
          sql.query(
              "SELECT record, marks FROM marks WHERE principal = ? AND conversation = ? AND record > ? ORDER BY record LIMIT ?",
              row -> new Logged(row.number("record"), row.bytes("marks")),
              principal,
              conversation,
              lastRecord,
              PAGE);
      page.forEach(logged -> fold(Marks.fromBytes(logged.marks()), logged.record()));
      checkedAt = page.size() < PAGE ? epoch : checkedAt;
    }
    return memory;
  }

  void append(Sql sql, long epoch, Marks marks, long record) {
    if (marks.size() > 0) {
      memory(sql, epoch);
      sql.update(
          "INSERT INTO marks (principal, conversation, record, marks) VALUES (?, ?, ?, ?)",
          principal,
          conversation,
          record,
          marks.toBytes());
      fold(marks, record);
    }
  }

  long weight() {
    return memory.weight();
  }

  private void fold(Marks marks, long record) {
    memory.add(marks, record);
    lastRecord = record;
  }
}
