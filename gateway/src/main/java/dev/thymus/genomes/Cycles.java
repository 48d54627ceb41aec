package dev.thymus.genomes;

import dev.thymus.evolution.Evolution;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import java.util.Optional;

/** Each genome's saved {@link Evolution}. It holds genes, so the master key seals it. */
record Cycles(Ledger ledger) {
  /** Empty when it was changed in the store. */
  Optional<Evolution> read(Sql sql, Archive.Head head) {
    return sql.first(
            "SELECT state, seal FROM evolutions WHERE genome = ?",
            row ->
                Optional.of(row.text("state"))
                    .filter(state -> seal(head, state).equals(row.text("seal"))),
            head.id())
        .orElse(Optional.of("{}"))
        .map(state -> new Evolution(Json.parse(state)));
  }

  /** Due says whether the next review has anything new to see. */
  void save(Sql sql, Archive.Head head, Evolution cycle, boolean due) {
    String state = cycle.save().toString();
    sql.update(
        "INSERT INTO evolutions (genome, state, seal) VALUES (?, ?, ?) ON CONFLICT (genome) DO UPDATE SET state = excluded.state, seal = excluded.seal",
        head.id(),
        state,
        seal(head, state));
    sql.update(
        "UPDATE genomes SET summary = ?, due = ? WHERE id = ?",
        cycle.summary().toString(),
        due,
        head.id());
  }

  private String seal(Archive.Head head, String state) {
    return ledger
        .store()
        .key()
        .sign(
            "evolution",
            Json.array(head.status().principal(), head.status().name(), state).toString());
  }
}
