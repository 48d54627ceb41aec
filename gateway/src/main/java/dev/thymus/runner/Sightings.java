package dev.thymus.runner;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import dev.thymus.store.Tokens;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Calls that one door has let through, and that are expected at the MCP proxy. There such a call
 * joins the conversation that it was seen in, once. Used only inside the store's transactions.
 */
public final class Sightings implements Store.Cache {
  private static final String PROXY = "mcp";
  private static final long UNKNOWN = -1;

  /** Long enough for the client's own permission prompt. */
  private static final Duration LIFETIME = Duration.ofMinutes(10);

  /** While none is expected, this spares every call a look. */
  private long lastExpiry = UNKNOWN;

  /** A call that was expected. The origin is the caller's, in the conversation that it joins. */
  record Sighting(long id, Origin origin) {
    /** Marks it as running, so that only its results join from now on. */
    void claim(Sql sql) {
      sql.updateWithoutSync("UPDATE sightings SET claimed = 1 WHERE id = ?", id);
    }

    void forget(Sql sql) {
      sql.updateWithoutSync("DELETE FROM sightings WHERE id = ?", id);
    }

    /**
     * The call has been asked about, counted and judged against the taint that the model had when
     * it wrote it. What only this door can see, such as a changed pin, still stands.
     */
    static Verdict standing(Verdict verdict) {
      return new Verdict(
          verdict.rulings().stream()
              .filter(
                  ruling ->
                      ruling.decision() == Decision.DENY
                          && !ruling.rule().startsWith("flow.")
                          && !ruling.rule().startsWith("rate."))
              .toList());
    }
  }

  Sightings(Store store) {
    store.register(this);
  }

  /** Notes a call that was admitted, and is now in the hands of the client. */
  public void add(Sql sql, Origin origin, Event.Call call, Instant now) {
    sql.updateWithoutSync("DELETE FROM sightings WHERE expires <= ?", now.toEpochMilli());
    sql.update(
        "INSERT INTO sightings (principal, digest, conversation, claimed, expires) VALUES (?, ?, ?, 0, ?)",
        origin.principal().name(),
        digest(call),
        origin.conversation(),
        now.plus(LIFETIME).toEpochMilli());
    lastExpiry = UNKNOWN;
  }

  /** The sighting of this call, or of the call that this result answers. */
  @Nullable Sighting find(Sql sql, Origin origin, Event event, Instant now) {
    if (lastExpiry == UNKNOWN) {
      lastExpiry =
          sql.query("SELECT max(expires) AS last FROM sightings", row -> row.number("last"))
              .getFirst();
    }
    if (now.toEpochMilli() >= lastExpiry || !origin.door().equals(PROXY)) {
      return null;
    }
    Event.Call call =
        event instanceof Event.Result result
            ? result.call()
            : event instanceof Event.Call itself ? itself : null;
    if (call == null
        || call.part() != Event.Call.Part.FIRST
        || call.tool().kind() != Tool.Kind.TOOL) {
      return null;
    }
    return sql.first(
            """
            SELECT id, conversation FROM sightings WHERE principal = ? AND digest = ? AND expires > ?
            AND claimed <= ? AND (? = 1 OR conversation = ?) ORDER BY claimed DESC, id LIMIT 1""",
            row ->
                new Sighting(
                    row.number("id"),
                    new Origin(origin.door(), origin.principal(), row.text("conversation"))),
            origin.principal().name(),
            digest(call),
            now.toEpochMilli(),
            event instanceof Event.Result ? 1 : 0,
            Origin.isShared(origin.conversation()) ? 1 : 0,
            origin.conversation())
        .orElse(null);
  }

  @Override
  public void othersWrote() {
    lastExpiry = UNKNOWN;
  }

  private static String digest(Event.Call call) {
    return Tokens.sha256(Json.array(call.tool().name(), call.arguments()).sorted().toBytes());
  }
}
