package dev.thymus.approval;

import dev.thymus.audit.AuditTrail;
import dev.thymus.audit.Entry;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import dev.thymus.verdict.Decision;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Trusts a clean definition on first sight, and no other until a person accepts it. */
public final class Pins {
  private static final String CHANGED = "Its definition changed since it was accepted.";

  private final Store store;
  private final AuditTrail audit;
  private volatile Set<String> accepted = Set.of();

  public Pins(Store store, AuditTrail audit) {
    this.store = store;
    this.audit = audit;
  }

  /**
   * Keeps {@link #accepts} current from now on, and calls back, on the store's thread, when it
   * changes.
   */
  public void follow(Runnable onChange) {
    store.watch(
        sql -> {
          // Accepted pins are only ever added, so their number tells whether anything is new.
          if (sql.query("SELECT count(*) AS n FROM pins WHERE accepted = 1", row -> row.number("n"))
                  .getFirst()
              != accepted.size()) {
            accepted =
                Set.copyOf(
                    sql.query("SELECT hash FROM pins WHERE accepted = 1", row -> row.text("hash")));
            onChange.run();
          }
        });
  }

  public boolean accepts(String hash) {
    return accepted.contains(hash);
  }

  /**
   * Notes that an upstream now offers this definition.
   *
   * @param seen its reason is what the scanner found, or ""
   * @return the pin, if this sighting is what withheld it
   */
  public Optional<Pin> see(Sql sql, Pin seen, Instant now) {
    var tool = seen.tool();
    List<Pin> history =
        sql.query(
            "SELECT * FROM pins WHERE upstream = ? AND local_name = ? ORDER BY seen DESC",
            Pin::read,
            tool.upstream(),
            tool.localName());
    if (history.stream().anyMatch(pin -> pin.hash().equals(seen.hash()))) {
      if (!history.getFirst().hash().equals(seen.hash())
          || !history.getFirst().tool().name().equals(tool.name())) {
        sql.update(
            "UPDATE pins SET seen = ?, name = ? WHERE hash = ?",
            now.toEpochMilli(),
            tool.name(),
            seen.hash());
      }
      return Optional.empty();
    }
    Pin pin =
        new Pin(
            seen.hash(),
            tool,
            history.isEmpty() ? seen.reason() : (CHANGED + " " + seen.reason()).strip());
    sql.update(
        "DELETE FROM pins WHERE upstream = ? AND local_name = ? AND accepted = 0",
        tool.upstream(),
        tool.localName());
    sql.update(
        "INSERT INTO pins (hash, upstream, local_name, name, seen, accepted, reason, definition) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        pin.hash(),
        tool.upstream(),
        tool.localName(),
        tool.name(),
        now.toEpochMilli(),
        pin.withheld() ? 0 : 1,
        pin.reason(),
        tool.definition().toBytes());
    store.announce();
    if (!pin.withheld()) {
      return Optional.empty();
    }
    record(sql, pin, "thymus", now, Decision.DENY, "pin.withheld", pin.reason());
    return Optional.of(pin);
  }

  /**
   * Returns false when no withheld definition has the hash, as when it has changed again since it
   * was shown.
   */
  public boolean accept(Sql sql, String hash, String by, Instant now) {
    Optional<Pin> pin = withHash(sql, hash).filter(Pin::withheld);
    if (pin.isPresent()) {
      sql.update("UPDATE pins SET accepted = 1 WHERE hash = ?", hash);
      record(
          sql,
          pin.get(),
          by,
          now,
          Decision.ALLOW,
          "pin.accepted",
          "A person accepted the definition.");
      store.announce();
    }
    return pin.isPresent();
  }

  /** The definition that each tool was last seen with, by the tool's name. */
  public static Map<String, Pin> current(Sql sql) {
    Map<String, Pin> latest = new LinkedHashMap<>();
    sql.query("SELECT * FROM pins ORDER BY name, seen", Pin::read)
        .forEach(pin -> latest.put(pin.tool().name(), pin));
    return latest;
  }

  public static Optional<Pin> withHash(Sql sql, String hash) {
    return sql.first("SELECT * FROM pins WHERE hash = ?", Pin::read, hash);
  }

  /** The definition that was last accepted for the same tool, or an empty one. */
  public static JsonObject lastAccepted(Sql sql, String upstream, String localName) {
    return sql.first(
            "SELECT * FROM pins WHERE upstream = ? AND local_name = ? AND accepted = 1 ORDER BY seen DESC LIMIT 1",
            Pin::read,
            upstream,
            localName)
        .map(pin -> pin.tool().definition())
        .orElse(JsonObject.EMPTY);
  }

  private void record(
      Sql sql, Pin pin, String by, Instant now, Decision decision, String rule, String reason) {
    audit.append(
        sql,
        new Entry(
            now,
            "",
            "",
            by,
            "pin",
            pin.tool().name(),
            decision.word(),
            rule,
            reason,
            Json.object("pin", pin.hash()).toBytes()));
  }
}
