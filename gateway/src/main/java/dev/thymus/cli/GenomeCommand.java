package dev.thymus.cli;

import dev.thymus.config.Config;
import dev.thymus.config.UsageException;
import dev.thymus.genomes.Archive;
import dev.thymus.genomes.Status;
import dev.thymus.json.Json;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Store;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "See genomes, and restore one that is quarantined.")
record GenomeCommand(ThymusCommand top) {
  private static final String WHOSE = "Only this principal's.";

  @Command(description = "List genomes.")
  void list(
      @Option(names = "--principal", paramLabel = "P", defaultValue = "", description = WHOSE)
          String principal,
      @Option(names = "--json", description = "Print JSON Lines.") boolean json) {
    try (Ledger ledger = top.ledger(top.config())) {
      Table.print(
          top.host.out(),
          ledger.store().read(sql -> Archive.list(sql, principal)).stream()
              .map(Status::toJson)
              .toList(),
          json,
          "No genomes yet. The first request that names one makes it.",
          List.of("ID", "PRINCIPAL", "HEALTH", "GENERATION", "INTERACTIONS", "SATISFACTION"),
          row ->
              List.of(
                  row.text("genome_id", ""),
                  row.text("principal", ""),
                  row.child("health").text("status", ""),
                  Long.toString(row.child("evolution").whole("generation", 0)),
                  Long.toString(row.whole("interactions", 0)),
                  mean(row.child("fitness").child("satisfaction"))));
    }
  }

  @Command(description = "Check a genome, and show its prompt and fitness. Exits 1 if quarantined.")
  int show(
      @Parameters(paramLabel = "ID") String id,
      @Option(names = "--principal", paramLabel = "P", defaultValue = "", description = WHOSE)
          String principal,
      @Option(names = "--json", description = "Print JSON.") boolean json) {
    try (Ledger ledger = top.ledger(top.config())) {
      Status genome = checked(ledger, id, principal);
      String prompt =
          ledger.store().read(sql -> Archive.versions(sql, genome)).stream()
              .filter(version -> version.number() == genome.version())
              .map(Archive.Stored::prompt)
              .findAny()
              .orElse("");
      if (json) {
        Table.printJson(top.host.out(), genome.toJson().with("prompt", prompt));
      } else {
        top.say("Genome %s of %s, version %d".formatted(id, genome.principal(), genome.version()));
        top.say("core: SHA-256 " + genome.sha256());
        top.say("health: " + (genome.quarantined() ? "quarantined. " + genome.quarantine() : "ok"));
        genome.fitness().toJson().forEach((name, measure) -> top.say(name + ": " + mean(measure)));
        top.say("prompt:");
        prompt.lines().forEach(line -> top.say("  " + line));
      }
      return genome.quarantined() ? 1 : 0;
    }
  }

  @Command(description = "Lift a quarantine: drop what was changed, and use the configured core.")
  void restore(
      @Parameters(paramLabel = "ID") String id,
      @Option(names = "--principal", paramLabel = "P", defaultValue = "", description = WHOSE)
          String principal) {
    Config config = top.config();
    try (Ledger ledger = top.ledger(config)) {
      Status genome = checked(ledger, id, principal);
      if (!genome.quarantined()) {
        throw new UsageException("genome " + id + " is not quarantined");
      }
      var core = config.genomes().coreOf(genome.principal(), id);
      ledger.store().change(sql -> new Archive(ledger).restore(sql, genome, core, "cli")).await();
      top.say("Restored genome " + id + " of " + genome.principal() + ".");
    }
  }

  private static Status checked(Ledger ledger, String id, String principal) {
    Store store = ledger.store();
    List<String> owners =
        store.read(sql -> Archive.list(sql, principal)).stream()
            .filter(genome -> genome.name().equals(id))
            .map(Status::principal)
            .toList();
    if (owners.size() != 1) {
      throw new UsageException(
          owners.isEmpty()
              ? "there is no genome " + id + "; see `thymus genome list`"
              : "each of " + owners + " has a genome " + id + "; choose with --principal");
    }
    return store.transact(
        sql -> new Archive(ledger).check(sql, owners.getFirst(), id).orElseThrow());
  }

  private static String mean(Json measure) {
    long count = measure.whole("count", 0);
    return count == 0 ? "unknown" : measure.get("mean") + " (mean of " + count + ")";
  }
}
