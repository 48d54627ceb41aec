package dev.thymus.genomes;

import dev.thymus.audit.Entry;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import java.time.Instant;
import java.util.List;

/** All that a principal's genomes hold about one of its users. */
public record UserData(String principal, String user) {
  private static final String THEIRS =
      "user_id = ? AND genome IN (SELECT id FROM genomes WHERE principal = ?)";
  private static final String NAME = "(SELECT name FROM genomes WHERE id = genome) AS name";

  public JsonObject export(Sql sql) {
    return Json.object(
        "principal",
        principal,
        "user_id",
        user,
        "preferences",
        sql.query(
            "SELECT profile, " + NAME + " FROM profiles WHERE " + THEIRS,
            row ->
                Json.object(
                    "genome_id", row.text("name"), "profile", Json.parse(row.text("profile"))),
            user,
            principal),
        "interactions",
        sql.query(
            "SELECT *, " + NAME + " FROM interactions WHERE " + THEIRS + " ORDER BY id",
            row ->
                Json.object(
                    "interaction", Long.toHexString(row.number("id")),
                    "genome_id", row.text("name"),
                    "time", Instant.ofEpochMilli(row.number("time")).toString(),
                    "conversation", row.text("conversation"),
                    "task_type", row.text("task_type"),
                    "version", row.number("version")),
            user,
            principal),
        "ratings",
        sql.query(
            "SELECT * FROM votes WHERE interaction IN (SELECT id FROM interactions WHERE "
                + THEIRS
                + ") ORDER BY interaction",
            row ->
                Json.object(
                    "interaction",
                    Long.toHexString(row.number("interaction")),
                    "quality",
                    (double) row.number("rating") / 1000,
                    "note",
                    row.text("note")),
            user,
            principal));
  }

  /**
   * Returns how many rows there were. Totals stay, and the record of this does not name the user.
   */
  public int erase(Ledger ledger, Sql sql, String by) {
    int rows =
        sql.update(
            "DELETE FROM votes WHERE interaction IN (SELECT id FROM interactions WHERE "
                + THEIRS
                + ")",
            user,
            principal);
    for (String table : List.of("interactions", "courses", "profiles")) {
      rows += sql.update("DELETE FROM " + table + " WHERE " + THEIRS, user, principal);
    }
    ledger
        .audit()
        .append(
            sql,
            Entry.act(
                ledger.clock().instant(),
                by,
                "genome",
                principal,
                "",
                "A user's data was erased from the genomes.",
                Json.object("rows", rows)));
    Archive.outdate(ledger, sql);
    return rows;
  }
}
