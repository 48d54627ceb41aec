package dev.thymus.auth;

import dev.thymus.audit.AuditTrail;
import dev.thymus.audit.Entry;
import dev.thymus.json.Json;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import dev.thymus.store.Tokens;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Issues, lists and revokes principals' keys. */
public final class Keys {
  static final String PREFIX = "sk-thymus-";

  private final Store store;
  private final AuditTrail audit;
  private final InstantSource clock;

  /** What is known of a key. The id is also the key's first characters after the prefix. */
  public record Key(String id, String principal, String hash, Instant created, boolean revoked) {}

  public Keys(Store store, AuditTrail audit, InstantSource clock) {
    this.store = store;
    this.audit = audit;
    this.clock = clock;
  }

  /** Returns the key, which cannot be had again. */
  public String issue(Sql sql, String principal, String by) {
    String id = Tokens.random(4);
    String key = PREFIX + id + Tokens.random(24);
    sql.update(
        "INSERT INTO keys (id, principal, hash, created, revoked) VALUES (?, ?, ?, ?, 0)",
        id,
        principal,
        Tokens.sha256(key),
        clock.millis());
    record(sql, by, principal, id, "issued");
    return key;
  }

  /** Returns false when no live key has the id. */
  public boolean revoke(Sql sql, String id, String by) {
    Optional<Key> key =
        list(sql).stream().filter(known -> known.id().equals(id) && !known.revoked()).findFirst();
    if (key.isPresent()) {
      sql.update("UPDATE keys SET revoked = ? WHERE id = ?", clock.millis(), id);
      record(sql, by, key.get().principal(), id, "revoked");
    }
    return key.isPresent();
  }

  public static List<Key> list(Sql sql) {
    return sql.query(
        "SELECT * FROM keys ORDER BY created",
        row ->
            new Key(
                row.text("id"),
                row.text("principal"),
                row.text("hash"),
                Instant.ofEpochMilli(row.number("created")),
                row.number("revoked") != 0));
  }

  private void record(Sql sql, String by, String principal, String id, String what) {
    audit.append(
        sql,
        Entry.act(
            clock.instant(),
            by,
            "key",
            principal,
            "",
            "Key " + id + " was " + what + ".",
            Json.object("key_id", id)));
    store.announce();
  }
}
