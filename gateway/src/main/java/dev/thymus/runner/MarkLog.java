package dev.thymus.runner;

import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import dev.thymus.store.Sql;
import java.util.List;

/**
 * A {@link Memory} and its log in the store. It reads only what it has not seen, and only when
 * asked. A long log is replaced by the memory itself, so neither the store nor the time to load
 * grows for ever.
 */
final class MarkLog {
  private static final int PAGE = 1000;
  private static final int LONGEST_LOG_BYTES = 8 << 20;

  private final String principal;
  private final String conversation;
  private Memory memory = new Memory();
  private long lastRecord;
  private long loggedBytes;
  private long checkedAt = -1;

  private record Logged(long record, boolean whole, byte[] bytes) {}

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
              "SELECT record, whole, marks FROM marks WHERE principal = ? AND conversation = ? AND record > ? ORDER BY record LIMIT ?",
              row -> new Logged(row.number("record"), row.number("whole") == 1, row.bytes("marks")),
              principal,
              conversation,
              lastRecord,
              PAGE);
      page.forEach(this::fold);
      checkedAt = page.size() < PAGE ? epoch : checkedAt;
    }
    return memory;
  }

  void append(Sql sql, long epoch, Marks marks, long record) {
    if (marks.size() == 0) {
      return;
    }
    memory(sql, epoch).add(marks, record);
    lastRecord = record;
    boolean whole = loggedBytes > LONGEST_LOG_BYTES;
    byte[] bytes = whole ? memory.toBytes() : marks.toBytes();
    loggedBytes = whole ? 0 : loggedBytes + bytes.length;
    if (whole) {
      sql.update(
          "DELETE FROM marks WHERE principal = ? AND conversation = ?", principal, conversation);
    }
    sql.update(
        "INSERT INTO marks (principal, conversation, record, whole, marks) VALUES (?, ?, ?, ?, ?)",
        principal,
        conversation,
        record,
        whole ? 1 : 0,
        bytes);
  }

  long weight() {
    return memory.weight();
  }

  private void fold(Logged logged) {
    if (logged.whole()) {
      memory = Memory.fromBytes(logged.bytes());
      loggedBytes = 0;
    } else {
      memory.add(Marks.fromBytes(logged.bytes()), logged.record());
      loggedBytes += logged.bytes().length;
    }
    lastRecord = logged.record();
  }
}
