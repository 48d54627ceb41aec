package dev.thymus.runner;

import dev.thymus.policy.RateLimit;
import dev.thymus.store.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept in memory of one principal. Its row is written once a transaction, however many
 * calls that holds.
 */
final class PrincipalState {
  final String name;
  final MarkLog marks;
  long lastCall;
  RateLimit.Usage usage = RateLimit.Usage.NONE;

  /**
   * Live conversations that have read untrusted or private content, as found at {@link #exposedAt}.
   */
  @Nullable List<Conversation> exposed;

  long exposedAt;

  private long loadedAt = -1;

  PrincipalState(String name) {
    this.name = name;
    marks = new MarkLog(name, "");
  }

  PrincipalState refresh(Sql sql, long epoch) {
    if (loadedAt != epoch) {
      loadedAt = epoch;
      exposed = null;
      sql.first(
          "SELECT * FROM principals WHERE name = ?",
          row -> {
            lastCall = row.number("last_call");
            usage =
                new RateLimit.Usage(
                    row.number("minute"),
                    row.number("in_minute"),
                    row.number("day"),
                    row.number("in_day"));
            return true;
          },
          name);
    }
    return this;
  }

  void save(Sql sql) {
    sql.updateWithoutSync(
        """
        INSERT INTO principals (name, last_call, minute, in_minute, day, in_day) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (name) DO UPDATE SET last_call = excluded.last_call, minute = excluded.minute,
        in_minute = excluded.in_minute, day = excluded.day, in_day = excluded.in_day""",
        name,
        lastCall,
        usage.minute(),
        usage.inMinute(),
        usage.day(),
        usage.inDay());
  }
}
