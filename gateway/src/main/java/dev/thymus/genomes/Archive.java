package dev.thymus.genomes;

import dev.thymus.audit.Entry;
import dev.thymus.config.GenomeConfig;
import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Trial;
import dev.thymus.genome.Core;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Preset;
import dev.thymus.genome.Prompt;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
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
  private final Cycles cycles;

  /** A version as the store has it, before any check. */
  record Stored(
      long number,
      long parent,
      String core,
      String sha256,
      String prompt,
      String genes,
      String seal) {}

  /** A genome's row. */
  record Head(long id, long versions, boolean personal, Status status) {}

  public Archive(Ledger ledger) {
    this.ledger = ledger;
    cycles = new Cycles(ledger);
  }

  /** The genomes of a principal, or of all if it is "". */
  public static List<Status> list(Sql sql, String principal) {
    return sql.query(
        "SELECT * FROM genomes WHERE ? IN ('', principal) ORDER BY principal, name",
        row -> read(row).status(),
        principal);
  }

  static List<Stored> versions(Sql sql, Status genome) {
    return sql.query(
        "SELECT v.* FROM genome_versions v JOIN genomes g ON g.id = v.genome WHERE g.principal = ? AND g.name = ? ORDER BY v.number",
        row ->
            new Stored(
                row.number("number"),
                row.number("parent"),
                row.text("core"),
                row.text("sha256"),
                row.text("prompt"),
                row.text("genes"),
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
   * that had one get the configured core. If its saved cycle fails, the genes start afresh.
   */
  public void restore(Sql sql, Status genome, GenomeConfig config, String by) {
    Head head = find(sql, genome.principal(), genome.name()).orElseThrow();
    for (Stored version : versions(sql, genome)) {
      if (!isSound(genome, version)) {
        sql.update(
            "DELETE FROM genome_versions WHERE genome = ? AND number = ?",
            head.id(),
            version.number());
      }
    }
    if (cycles.read(sql, head).isEmpty()) {
      cycles.save(sql, head, new Evolution(JsonObject.EMPTY), true);
    }
    setQuarantine(sql, head, "", by, "The quarantine was lifted.");
    load(sql, genome.principal(), genome.name(), config);
  }

  /**
   * Loads the genome, which is made first if it is new. The live genes and the challenger's each
   * get a version with the configured core.
   */
  Genome load(Sql sql, String principal, String name, GenomeConfig config) {
    sql.updateWithoutSync(
        "INSERT INTO genomes (principal, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
        principal,
        name);
    Map<Long, Version> versions = sound(sql, find(sql, principal, name).orElseThrow());
    Head head = find(sql, principal, name).orElseThrow();
    Core core = config.coreOf(principal, name);
    if (head.status().quarantined()) {
      return new Genome(head.id(), head.status(), core, versions, null, false);
    }
    boolean evolves = config.preset().includes(Preset.STANDARD);
    Evolution cycle =
        evolves ? cycles.read(sql, head).orElseThrow() : new Evolution(JsonObject.EMPTY);
    Version live = version(sql, head.status(), versions, core, cycle.live());
    sql.updateWithoutSync(
        "UPDATE genomes SET live = ?, sha256 = ? WHERE id = ?",
        live.number(),
        live.sha256(),
        head.id());
    if (head.status().version() != 0 && !head.status().sha256().equals(live.sha256())) {
      announce(
          sql,
          head,
          "thymus",
          "Version " + live.number() + " has the configured core.",
          JsonObject.EMPTY);
    }
    Trial trial = cycle.trial();
    Genome.Challenge challenge =
        trial == null
            ? null
            : new Genome.Challenge(
                trial.number, version(sql, head.status(), versions, core, trial.genes));
    return new Genome(
        head.id(),
        find(sql, principal, name).orElseThrow().status(),
        core,
        versions,
        challenge,
        evolves && head.personal());
  }

  /** Has every process load its genomes again. */
  static void outdate(Ledger ledger, Sql sql) {
    sql.setMeta(STAMP, Tokens.random(10));
    ledger.store().announce();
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
    String fault =
        cycles.read(sql, head).isEmpty()
            ? "Its saved cycle was changed in the store: it does not match its seal."
            : "";
    for (Stored version : versions(sql, head.status())) {
      if (isSound(head.status(), version)) {
        versions.put(version.number(), indexed(version, versions));
      } else if (fault.isEmpty()) {
        fault =
            "Version %d was changed in the store: it does not match its SHA-256 and seal."
                .formatted(version.number());
      }
    }
    if (!fault.isEmpty() && !head.status().quarantined()) {
      setQuarantine(sql, head, fault, "thymus", "It is quarantined. " + fault);
    }
    return versions;
  }

  private boolean isSound(Status genome, Stored version) {
    return Tokens.sha256(version.core()).equals(version.sha256())
        && seal(genome, version.number(), version.sha256(), version.prompt(), version.genes())
            .equals(version.seal());
  }

  /** The version with this core and these genes, which is added if there is none. */
  private Version version(
      Sql sql, Status genome, Map<Long, Version> versions, Core core, Genes genes) {
    String sha256 = sha256(core);
    for (Version version : versions.values()) {
      if (version.sha256().equals(sha256) && version.genes().equals(genes)) {
        return version;
      }
    }
    Head head = find(sql, genome.principal(), genome.name()).orElseThrow();
    long number = head.versions() + 1;
    String prompt = Prompt.of(core).text();
    String listed = genes.toJson().toString();
    Stored added =
        new Stored(
            number,
            head.status().version(),
            core.toJson().toString(),
            sha256,
            prompt,
            listed,
            seal(genome, number, sha256, prompt, listed));
    sql.update(
        "INSERT INTO genome_versions (genome, number, parent, core, sha256, prompt, genes, seal) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        head.id(),
        number,
        added.parent(),
        added.core(),
        sha256,
        prompt,
        listed,
        added.seal());
    sql.update("UPDATE genomes SET versions = ? WHERE id = ?", number, head.id());
    if (number > 1) {
      outdate(ledger, sql);
    }
    Version version = indexed(added, versions);
    versions.put(number, version);
    return version;
  }

  private void setQuarantine(Sql sql, Head head, String quarantine, String by, String what) {
    sql.update("UPDATE genomes SET quarantine = ? WHERE id = ?", quarantine, head.id());
    announce(sql, head, by, what, JsonObject.EMPTY);
  }

  /** Records a change, and returns the audit record's number. */
  long announce(Sql sql, Head head, String by, String what, JsonObject detail) {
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
                    Json.object("genome_id", genome.name()).withAll(detail)));
    outdate(ledger, sql);
    return record;
  }

  private String seal(Status genome, long number, String sha256, String prompt, String genes) {
    return ledger
        .store()
        .key()
        .sign(
            "genome",
            Json.array(genome.principal(), genome.name(), number, sha256, prompt, genes)
                .toString());
  }

  /** Versions with one core share its index. */
  private static Version indexed(Stored version, Map<Long, Version> others) {
    Prompt core = new Prompt(version.prompt());
    Optional<Version> kin =
        others.values().stream().filter(other -> other.core().equals(core)).findAny();
    return new Version(
        version.number(),
        version.sha256(),
        kin.map(Version::core).orElse(core),
        kin.map(Version::index).orElseGet(() -> SystemPrompt.of(core.text())),
        genes(version.genes()));
  }

  /** Reads a version's column. One that was altered into something else has none. */
  static Genes genes(String stored) {
    try {
      return Genes.of(Json.object("genes", Json.parse(stored)).list("genes"));
    } catch (MalformedJsonException _) {
      return Genes.NONE;
    }
  }

  private static Head read(Row row) {
    return new Head(
        row.number("id"),
        row.number("versions"),
        row.number("personal") != 0,
        new Status(
            row.text("principal"),
            row.text("name"),
            row.number("live"),
            row.text("sha256"),
            row.text("quarantine"),
            Tallies.read(row),
            Status.progress(row.text("summary"), row.number("live")),
            row.number("evolved")));
  }
}
