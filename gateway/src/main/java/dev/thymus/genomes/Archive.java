package dev.thymus.genomes;

import dev.thymus.audit.Entry;
import dev.thymus.genome.Core;
import dev.thymus.genome.Prompt;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.scan.reply.SystemPrompt;
import dev.thymus.store.Row;
import dev.thymus.store.Sql;
import dev.thymus.store.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The stored genomes and their versions. A version's core is checked against its SHA-256 whenever
 * it is loaded. Whoever can edit one can redo the other, so the master key seals both.
 */
public final class Archive {
  /**
   * The name in {@code meta} of a value that changes whenever a loaded genome may be out of date.
   */
  static final String STAMP = "genomes";

  private final Ledger ledger;

  /** A version as the store has it, before any check. */
  public record Stored(long number, String core, String sha256, String prompt, String seal) {}

  /** A genome's row. */
  record Head(long id, long versions, Status status) {}

  public Archive(Ledger ledger) {
    this.ledger = ledger;
  }

  /** The genomes of a principal, or of all if it is "". */
  public static List<Status> list(Sql sql, String principal) {
    return sql.query(
        "SELECT * FROM genomes WHERE ? IN ('', principal) ORDER BY principal, name",
        row -> read(row).status(),
        principal);
  }

  public static List<Stored> versions(Sql sql, Status genome) {
    return sql.query(
        "SELECT v.* FROM genome_versions v JOIN genomes g ON g.id = v.genome WHERE g.principal = ? AND g.name = ? ORDER BY v.number",
        row ->
            new Stored(
                row.number("number"),
                row.text("core"),
                row.text("sha256"),
                row.text("prompt"),
                row.text("seal")),
        genome.principal(),
        genome.name());
  }

  /** Checks the genome, and quarantines it if it fails. Empty when it has never been used. */
  public Optional<Status> check(Sql sql, String principal, String name) {
    find(sql, principal, name).ifPresent(head -> sound(sql, head));
    return find(sql, principal, name).map(Head::status);
  }

  /**
   * A person lifts a quarantine. The versions that fail their check are dropped, and conversations
   * that had one get the configured core.
   */
  public void restore(Sql sql, Status genome, Core core, String by) {
    Head head = find(sql, genome.principal(), genome.name()).orElseThrow();
    for (Stored version : versions(sql, genome)) {
      if (!isSound(genome, version)) {
        sql.update(
            "DELETE FROM genome_versions WHERE genome = ? AND number = ?",
            head.id(),
            version.number());
      }
    }
    setQuarantine(sql, head, "", by, "The quarantine was lifted.");
    load(sql, genome.principal(), genome.name(), core);
  }

  /** Loads the genome, which is made first if it is new, with the core as its live version. */
  Genome load(Sql sql, String principal, String name, Core core) {
    sql.updateWithoutSync(
        "INSERT INTO genomes (principal, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
        principal,
        name);
    Map<Long, Version> versions = sound(sql, find(sql, principal, name).orElseThrow());
    Head head = find(sql, principal, name).orElseThrow();
    if (!head.status().quarantined()) {
      String sha256 = sha256(core);
      Version live =
          versions.values().stream()
              .filter(version -> version.sha256().equals(sha256))
              .findAny()
              .orElseGet(() -> add(sql, head, core));
      versions.put(live.number(), live);
      sql.updateWithoutSync(
          "UPDATE genomes SET live = ?, sha256 = ? WHERE id = ?", live.number(), sha256, head.id());
    }
    return new Genome(head.id(), find(sql, principal, name).orElseThrow().status(), core, versions);
  }

  static Optional<Head> find(Sql sql, String principal, String name) {
    return sql.first(
        "SELECT * FROM genomes WHERE principal = ? AND name = ?", Archive::read, principal, name);
  }

  static String sha256(Core core) {
    return Tokens.sha256(core.toJson().toString());
  }

  private Map<Long, Version> sound(Sql sql, Head head) {
    Map<Long, Version> versions = new HashMap<>();
    boolean quarantined = head.status().quarantined();
    for (Stored version : versions(sql, head.status())) {
      if (isSound(head.status(), version)) {
        versions.put(
            version.number(), indexed(version.number(), version.sha256(), version.prompt()));
      } else if (!quarantined) {
        quarantined = true;
        String reason =
            "Version %d was changed in the store: it does not match its SHA-256 and seal."
                .formatted(version.number());
        setQuarantine(sql, head, reason, "thymus", "It is quarantined. " + reason);
      }
    }
    return versions;
  }

  private boolean isSound(Status genome, Stored version) {
    return Tokens.sha256(version.core()).equals(version.sha256())
        && seal(genome, version.number(), version.sha256(), version.prompt())
            .equals(version.seal());
  }

  private Version add(Sql sql, Head head, Core core) {
    Version version = indexed(head.versions() + 1, sha256(core), Prompt.of(core).text());
    sql.update(
        "INSERT INTO genome_versions (genome, number, core, sha256, prompt, seal) VALUES (?, ?, ?, ?, ?, ?)",
        head.id(),
        version.number(),
        core.toJson().toString(),
        version.sha256(),
        version.prompt(),
        seal(head.status(), version.number(), version.sha256(), version.prompt()));
    sql.update("UPDATE genomes SET versions = ? WHERE id = ?", version.number(), head.id());
    if (version.number() > 1) {
      announce(sql, head, "thymus", "Version " + version.number() + " has the configured core.");
    }
    return version;
  }

  private void setQuarantine(Sql sql, Head head, String quarantine, String by, String what) {
    sql.update("UPDATE genomes SET quarantine = ? WHERE id = ?", quarantine, head.id());
    announce(sql, head, by, what);
  }

  private void announce(Sql sql, Head head, String by, String what) {
    Status genome = head.status();
    long record =
        ledger
            .audit()
            .append(
                sql,
                Entry.act(
                    ledger.clock().instant(),
                    by,
                    "genome",
                    genome.principal(),
                    "",
                    "Genome " + genome.name() + ": " + what,
                    Json.object("genome_id", genome.name())));
    sql.setMeta(STAMP, Long.toString(record));
    ledger.store().announce();
  }

  private String seal(Status genome, long number, String sha256, String prompt) {
    return ledger
        .store()
        .key()
        .sign(
            "genome",
            Json.array(genome.principal(), genome.name(), number, sha256, prompt).toString());
  }

  private static Version indexed(long number, String sha256, String prompt) {
    return new Version(number, sha256, prompt, SystemPrompt.of(prompt));
  }

  private static Head read(Row row) {
    return new Head(
        row.number("id"),
        row.number("versions"),
        new Status(
            row.text("principal"),
            row.text("name"),
            row.number("live"),
            row.text("sha256"),
            row.text("quarantine"),
            Tallies.read(row)));
  }
}
