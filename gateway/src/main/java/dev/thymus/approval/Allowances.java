package dev.thymus.approval;

import dev.thymus.audit.AuditTrail;
import dev.thymus.audit.Entry;
import dev.thymus.checkpoint.Allowance;
import dev.thymus.json.Json;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What people have said that a principal may always use. */
public final class Allowances implements Store.Cache {
  private final AuditTrail audit;
  private final Map<String, Set<Allowance>> byPrincipal = new HashMap<>();

  /** An allowance and who holds it. */
  public record Held(String principal, Allowance allowance) {
    public String kind() {
      return allowance.kind().name().toLowerCase(Locale.ROOT);
    }

    public Json toJson() {
      return Json.object("principal", principal, "kind", kind(), "value", allowance.value());
    }
  }

  public Allowances(Store store, AuditTrail audit) {
    this.audit = audit;
    store.register(this);
  }

  public static List<Held> list(Sql sql) {
    return sql.query(
        "SELECT * FROM allowances ORDER BY principal, kind, value",
        row -> new Held(row.text("principal"), allowance(row)));
  }

  public Set<Allowance> of(Sql sql, String principal) {
    return byPrincipal.computeIfAbsent(
        principal,
        _ ->
            Set.copyOf(
                sql.query(
                    "SELECT * FROM allowances WHERE principal = ?",
                    Allowances::allowance,
                    principal)));
  }

  public void add(Sql sql, Held held, String by, Instant now) {
    sql.update(
        "INSERT INTO allowances (principal, kind, value) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        held.principal(),
        held.kind(),
        held.allowance().value());
    record(sql, held, by, now, "always allowed");
  }

  public void remove(Sql sql, Held held, String by, Instant now) {
    sql.update(
        "DELETE FROM allowances WHERE principal = ? AND kind = ? AND value = ?",
        held.principal(),
        held.kind(),
        held.allowance().value());
    record(sql, held, by, now, "no longer always allowed");
  }

  @Override
  public void othersWrote() {
    byPrincipal.clear();
  }

  private void record(Sql sql, Held held, String by, Instant now, String what) {
    byPrincipal.remove(held.principal());
    String reason = held.allowance().value() + " is " + what + " (" + held.kind() + ").";
    audit.append(
        sql,
        Entry.act(
            now,
            by,
            "allowance",
            held.principal(),
            "",
            reason,
            Json.object("allowance", held.toJson(), "granted", what.equals("always allowed"))));
  }

  private static Allowance allowance(Row row) {
    return new Allowance(
        Allowance.Kind.valueOf(row.text("kind").toUpperCase(Locale.ROOT)), row.text("value"));
  }
}
