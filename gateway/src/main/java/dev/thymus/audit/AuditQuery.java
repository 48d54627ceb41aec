package dev.thymus.audit;

import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A filter over the audit trail. Each method gives a narrower one. */
public final class AuditQuery {
  public static final AuditQuery ALL = new AuditQuery("1 = 1", List.of());
  private static final int PAGE = 500;

  private final String conditions;
  private final List<Object> values;

  /** The columns that can be filtered by. */
  public enum Field {
    PRINCIPAL,
    CONVERSATION,
    DOOR,
    EVENT,
    TOOL,
    DECISION,
    RULE
  }

  private AuditQuery(String conditions, List<Object> values) {
    this.conditions = conditions;
    this.values = values;
  }

  /** Records whose field has the value, in which {@code *} stands for anything. "" keeps all. */
  public AuditQuery where(Field field, String value) {
    if (value.isEmpty()) {
      return this;
    }
    // Saying that a rule spoke lets the database use the small index of such records.
    boolean ruled =
        (field == Field.RULE && !value.equals("*"))
            || (field == Field.DECISION && List.of("deny", "approve").contains(value));
    String column = (ruled ? "rule <> '' AND " : "") + field.name();
    return value.contains("*")
        ? and(column + " LIKE ? ESCAPE '!'", value.replaceAll("[!%_]", "!$0").replace('*', '%'))
        : and(column + " = ?", value);
  }

  public AuditQuery since(Instant time) {
    return and("time >= ?", time.toEpochMilli());
  }

  public AuditQuery until(Instant time) {
    return and("time < ?", time.toEpochMilli());
  }

  public AuditQuery after(long seq) {
    return and("seq > ?", seq);
  }

  public AuditQuery before(long seq) {
    return and("seq < ?", seq);
  }

  /** The last so many, oldest first. */
  public List<AuditRecord> latest(Sql sql, int limit) {
    return select(sql, "DESC", limit).reversed();
  }

  /**
   * Visits the last so many, or all for 0, oldest first and a page at a time. Returns where the
   * trail ended.
   */
  public long forEach(Store store, long limit, Consumer<AuditRecord> visitor) {
    long end = store.read(AuditQuery::lastSeq);
    AuditQuery bounded = before(end + 1);
    long position =
        limit == 0 ? Long.MIN_VALUE : store.read(sql -> bounded.seqBeforeLast(sql, limit));
    while (true) {
      AuditQuery rest = bounded.after(position);
      List<AuditRecord> page = store.read(sql -> rest.earliest(sql, PAGE));
      page.forEach(visitor);
      if (page.size() < PAGE) {
        return end;
      }
      position = page.getLast().seq();
    }
  }

  public List<AuditRecord> earliest(Sql sql, int limit) {
    return select(sql, "ASC", limit);
  }

  public static Optional<AuditRecord> at(Sql sql, long seq) {
    return sql.first("SELECT * FROM audit WHERE seq = ?", AuditRecord::read, seq);
  }

  public static long lastSeq(Sql sql) {
    return sql.query("SELECT max(seq) AS seq FROM audit", row -> row.number("seq")).getFirst();
  }

  private long seqBeforeLast(Sql sql, long count) {
    return sql.first(
            "SELECT seq FROM audit WHERE " + conditions + " ORDER BY seq DESC LIMIT 1 OFFSET ?",
            row -> row.number("seq"),
            plus(count).toArray())
        .orElse(Long.MIN_VALUE);
  }

  private List<AuditRecord> select(Sql sql, String order, int limit) {
    return sql.query(
        "SELECT * FROM audit WHERE " + conditions + " ORDER BY seq " + order + " LIMIT ?",
        AuditRecord::read,
        plus(limit).toArray());
  }

  private AuditQuery and(String condition, Object value) {
    return new AuditQuery(conditions + " AND " + condition, plus(value));
  }

  private List<Object> plus(Object value) {
    List<Object> more = new ArrayList<>(values);
    more.add(value);
    return more;
  }
}
