package dev.thymus.genomes;

import dev.thymus.evolution.Profile;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import java.time.Duration;
import java.util.function.Consumer;

/** Users' stored preferences. None is kept in memory, and none for a caller who names no user. */
final class Profiles {
  private Profiles() {}

  static Profile read(Sql sql, long genome, String user, long now) {
    return new Profile(
        sql.first(
                "SELECT profile FROM profiles WHERE genome = ? AND user_id = ?",
                row -> Json.parse(row.text("profile")),
                genome,
                user)
            .orElse(JsonObject.EMPTY),
        Duration.ofMillis(now).toDays());
  }

  static void change(Ledger ledger, Sql sql, long genome, String user, Consumer<Profile> change) {
    if (user.isEmpty()) {
      return;
    }
    Profile profile = read(sql, genome, user, ledger.clock().millis());
    change.accept(profile);
    sql.update(
        "INSERT INTO profiles (genome, user_id, profile) VALUES (?, ?, ?) ON CONFLICT (genome, user_id) DO UPDATE SET profile = excluded.profile",
        genome,
        user,
        profile.save().toString());
    if (!profile.style().isEmpty()
        && sql.update("UPDATE genomes SET personal = 1 WHERE id = ? AND personal = 0", genome)
            == 1) {
      Archive.outdate(ledger, sql);
    }
  }
}
