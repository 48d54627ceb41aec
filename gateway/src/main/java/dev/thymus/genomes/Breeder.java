package dev.thymus.genomes;

import dev.thymus.config.GenomeConfig;
import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Move;
import dev.thymus.evolution.RefusedException;
import dev.thymus.genome.Preset;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Sql;
import java.util.List;
import java.util.function.Consumer;

/** Makes a change to a genome's cycle in a transaction, and puts each move on record. */
public record Breeder(Ledger ledger, GenomeConfig config) {
  /**
   * A person's change. The genome is made if it is new.
   *
   * @param by where they made it
   * @throws RefusedException when it cannot be made
   * @throws GenomeException when no request could use the name
   */
  public List<Move> change(
      Sql sql, String principal, String name, String by, Consumer<Evolution> change) {
    if (!config.preset().includes(Preset.STANDARD)) {
      throw new RefusedException("Genomes have no genes under GSEP_PRESET=minimal.");
    }
    Turn.Request.checkGenome(name);
    Status genome = new Archive(ledger).load(sql, principal, name, config).loaded;
    if (genome.quarantined()) {
      throw new RefusedException("The genome is quarantined. " + genome.quarantine());
    }
    Archive.Head head = Archive.find(sql, principal, name).orElseThrow();
    return apply(sql, head, new Cycles(ledger).read(sql, head).orElseThrow(), by, true, change);
  }

  List<Move> apply(
      Sql sql,
      Archive.Head head,
      Evolution cycle,
      String by,
      boolean due,
      Consumer<Evolution> change) {
    long generation = cycle.generation();
    change.accept(cycle);
    new Cycles(ledger).save(sql, head, cycle, due);
    List<Move> moves = cycle.takeMoves();
    long now = ledger.clock().millis();
    if (cycle.generation() != generation) {
      sql.update("UPDATE genomes SET evolved = ? WHERE id = ?", now, head.id());
    }
    if (!moves.isEmpty()) {
      Archive archive = new Archive(ledger);
      long live =
          archive
              .load(sql, head.status().principal(), head.status().name(), config)
              .loaded
              .version();
      for (Move move : moves) {
        sql.update(
            "INSERT INTO genome_moves (genome, record, time, version, move) VALUES (?, ?, ?, ?, ?)",
            head.id(),
            archive.announce(
                sql,
                head,
                by,
                move.reason(),
                Json.object(
                    "move", move.kind().word(), "version", live, "evidence", move.evidence())),
            now,
            live,
            move.toJson().with("by", by).toString());
      }
    }
    return moves;
  }
}
