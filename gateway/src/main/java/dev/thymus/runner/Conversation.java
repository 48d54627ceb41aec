package dev.thymus.runner;

import dev.thymus.flow.Exposure;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A conversation's row in the store.
 *
 * @param lastCall to within half a minute
 * @param resets how often it has started afresh
 * @param exposure what it has read itself, without what it sees of others
 */
public record Conversation(
    String principal, String name, long lastCall, long resets, Exposure exposure) {
  /** The most recently used first. A limit of 0 gives all. */
  public static List<Conversation> list(Sql sql, long limit) {
    return sql.query(
        "SELECT * FROM conversations ORDER BY last_call DESC LIMIT ?",
        Conversation::read,
        limit == 0 ? Long.MAX_VALUE : limit);
  }

  /** Those that an id could mean: it is a name, or a principal, a slash and a name. */
  public static List<Conversation> withId(Sql sql, String id) {
    return sql.query(
        "SELECT * FROM conversations WHERE name = ? OR principal || '/' || name = ?",
        Conversation::read,
        id,
        id);
  }

  /** Of those whose names start so, a tainted one before any other, and then the latest. */
  public static Optional<Conversation> mostExposed(Sql sql, String principal, String prefix) {
    return sql.first(
        "SELECT * FROM conversations WHERE principal = ? AND name >= ? AND name < ? ORDER BY taint_record <> 0 DESC, last_call DESC LIMIT 1",
        Conversation::read,
        principal,
        prefix,
        prefix + Character.toString(Character.MAX_CODE_POINT));
  }

  static Conversation load(Sql sql, String principal, String name) {
    return sql.first(
            "SELECT * FROM conversations WHERE principal = ? AND name = ?",
            Conversation::read,
            principal,
            name)
        .orElse(new Conversation(principal, name, 0, 0, Exposure.NONE));
  }

  /**
   * A named conversation of the principal, used since the time, that has a source in the column.
   */
  static Optional<Conversation> liveWith(Sql sql, String column, String principal, long since) {
    return sql.first(
        "SELECT * FROM conversations WHERE principal = ? AND last_call >= ? AND name <> ? AND "
            + column
            + " <> 0 ORDER BY last_call DESC LIMIT 1",
        Conversation::read,
        principal,
        since,
        Origin.sharedOf(principal));
  }

  void save(Sql sql) {
    Exposure.Source none = new Exposure.Source("", 0);
    Exposure.Source taint = exposure.taint() == null ? none : exposure.taint();
    Exposure.Source privateRead = exposure.privateRead() == null ? none : exposure.privateRead();
    // Any change that matters comes with an audit record, which brings the sync.
    sql.updateWithoutSync(
        """
        INSERT INTO conversations (principal, name, last_call, resets, taint_tool, taint_record, private_tool, private_record)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (principal, name) DO UPDATE SET
        last_call = excluded.last_call, resets = excluded.resets, taint_tool = excluded.taint_tool,
        taint_record = excluded.taint_record, private_tool = excluded.private_tool, private_record = excluded.private_record""",
        principal,
        name,
        lastCall,
        resets,
        taint.tool(),
        taint.record(),
        privateRead.tool(),
        privateRead.record());
  }

  public String id() {
    return Origin.isShared(name) ? name : principal + "/" + name;
  }

  public JsonObject toJson() {
    return Json.object(
        "id",
        id(),
        "principal",
        principal,
        "conversation",
        name,
        "last_call",
        Instant.ofEpochMilli(lastCall).toString(),
        "tainted",
        exposure.tainted(),
        "tainted_by",
        toJson(exposure.taint()),
        "private_from",
        toJson(exposure.privateRead()));
  }

  private static @Nullable Json toJson(Exposure.@Nullable Source source) {
    return source == null ? null : Json.object("tool", source.tool(), "record", source.record());
  }

  private static Conversation read(Row row) {
    return new Conversation(
        row.text("principal"),
        row.text("name"),
        row.number("last_call"),
        row.number("resets"),
        new Exposure(source(row, "taint"), source(row, "private")));
  }

  private static Exposure.@Nullable Source source(Row row, String kind) {
    long record = row.number(kind + "_record");
    return record == 0 ? null : new Exposure.Source(row.text(kind + "_tool"), record);
  }
}
