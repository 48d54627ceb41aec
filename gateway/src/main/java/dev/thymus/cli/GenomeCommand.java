package dev.thymus.cli;

import dev.thymus.config.Config;
import dev.thymus.config.UsageException;
import dev.thymus.evolution.Candidate;
import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Move;
import dev.thymus.evolution.RefusedException;
import dev.thymus.evolution.Vetting;
import dev.thymus.genome.Gene;
import dev.thymus.genome.Genes;
import dev.thymus.genomes.Archive;
import dev.thymus.genomes.Ballots;
import dev.thymus.genomes.Breeder;
import dev.thymus.genomes.Dossier;
import dev.thymus.genomes.GenomeException;
import dev.thymus.genomes.Status;
import dev.thymus.genomes.UserData;
import dev.thymus.genomes.Vote;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "See and steer genomes, and export or erase a user's data.")
record GenomeCommand(ThymusCommand top) {
  private static final String BY = "cli";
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
      String prompt = ledger.store().read(sql -> Dossier.prompt(sql, genome));
      JsonObject overview = ledger.store().read(sql -> new Dossier(ledger).overview(sql, genome));
      if (json) {
        Table.printJson(top.host.out(), overview.with("prompt", prompt));
      } else {
        top.say("Genome %s of %s, version %d".formatted(id, genome.principal(), genome.version()));
        top.say("core: SHA-256 " + genome.sha256());
        top.say("health: " + (genome.quarantined() ? "quarantined. " + genome.quarantine() : "ok"));
        genome.fitness().toJson().forEach((name, measure) -> top.say(name + ": " + mean(measure)));
        top.say("drift: " + overview.child("drift").text("status", ""));
        sayProgress(overview.child("evolution"));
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
      ledger
          .store()
          .change(sql -> new Archive(ledger).restore(sql, genome, config.genomes(), BY))
          .await();
      top.say("Restored genome " + id + " of " + genome.principal() + ".");
    }
  }

  @Command(description = "Show every move of a genome's evolution.")
  void history(
      @Mixin Named named,
      @Option(names = "--json", description = "Print JSON Lines, with the evidence.")
          boolean json) {
    try (Ledger ledger = top.ledger(top.config())) {
      Status genome = checked(ledger, named.id, named.principal);
      Table.print(
          top.host.out(),
          ledger.store().read(sql -> Dossier.history(sql, genome, Integer.MAX_VALUE)),
          json,
          "Nothing has happened yet. Trials start once the genome has been rated.",
          List.of("TIME", "LIVE", "MOVE", "RATINGS", "WHY", "GENES"),
          row ->
              List.of(
                  row.text("time", ""),
                  Long.toString(row.whole("version", 0)),
                  row.text("move", ""),
                  row.get("ratings") instanceof Json.Numeral(String count) ? count : "",
                  row.text("reason", ""),
                  row.text("source", "").equals("probation")
                          && !row.text("move", "").equals("rolled_back")
                      ? ""
                      : edit(row)));
    }
  }

  @Command(description = "Put a gene of your own on trial.")
  void propose(
      @Mixin Named named,
      @Option(names = "--text", paramLabel = "T", required = true, description = "The gene.")
          String text,
      @Option(
              names = "--kind",
              paramLabel = "K",
              defaultValue = "communication",
              description =
                  "reasoning, tool_use, coding, communication (the default), data_handling or error_handling.")
          String kind) {
    Gene gene =
        new Gene(
            Gene.Kind.named(kind)
                .orElseThrow(() -> new UsageException("there is no kind " + kind + "; see --help")),
            text.strip());
    change(
        named,
        true,
        cycle -> cycle.propose(Candidate.adding(Candidate.Source.OPERATOR, Vetting.vet(gene))));
  }

  @Command(description = "Let a candidate that waits for a person go to trial.")
  void approve(
      @Mixin Named named,
      @Option(names = "--candidate", paramLabel = "N", description = "Its number, if several wait.")
          long candidate) {
    change(named, false, cycle -> cycle.approve(candidate));
  }

  @Command(description = "Discard a candidate that waits for a person.")
  void reject(
      @Mixin Named named,
      @Option(names = "--candidate", paramLabel = "N", description = "Its number, if several wait.")
          long candidate) {
    change(named, false, cycle -> cycle.reject(candidate));
  }

  @Command(description = "Put the parent of the live genes back.")
  void rollback(@Mixin Named named) {
    change(named, false, Evolution::rollBack);
  }

  @Command(description = "Rate the conversation of an interaction, as the operator.")
  void rate(
      @Parameters(paramLabel = "INTERACTION") String interaction,
      @Parameters(paramLabel = "QUALITY", description = "From 0 to 1.") double quality) {
    if (!(quality >= 0 && quality <= 1)) {
      throw new UsageException("the quality must be from 0 to 1");
    }
    Config config = top.config();
    try (Ledger ledger = top.ledger(config)) {
      Ballots ballots = new Ballots(ledger, config.genomes().preset());
      top.say(
          ledger
              .store()
              .transact(sql -> ballots.rate(sql, interaction, new Vote(quality, quality, ""), BY))
              .orElseThrow(() -> new UsageException("there is no interaction " + interaction))
              .text("impact", ""));
    }
  }

  @Command(description = "Print the live genes as JSON. It holds nothing of any user.")
  void export(@Mixin Named named) {
    try (Ledger ledger = top.ledger(top.config())) {
      Status genome = checked(ledger, named.id, named.principal);
      if (genome.quarantined()) {
        throw new UsageException("genome " + named.id + " is quarantined. " + genome.quarantine());
      }
      Json overview = ledger.store().read(sql -> new Dossier(ledger).overview(sql, genome));
      Table.printJson(
          top.host.out(),
          Json.object("genome_id", named.id, "genes", overview.child("evolution").list("genes")));
    }
  }

  @Command(name = "import", description = "Make exported genes live, on probation.")
  void adopt(@Mixin Named named, @Parameters(index = "1", paramLabel = "FILE") Path file) {
    Genes genes = GeneFile.read(file);
    change(named, true, cycle -> cycle.adopt(genes));
  }

  @Command(
      name = "export-user",
      description = "Print all that the genomes hold about a user, as JSON.")
  void exportUser(@Mixin Person person) {
    try (Ledger ledger = top.ledger(top.config())) {
      Table.printJson(top.host.out(), ledger.store().read(held(ledger, person)::export));
    }
  }

  @Command(
      name = "erase-user",
      description = "Erase a user's preferences, interactions and ratings.")
  void eraseUser(@Mixin Person person) {
    try (Ledger ledger = top.ledger(top.config())) {
      UserData data = held(ledger, person);
      int rows = ledger.store().transact(sql -> data.erase(ledger, sql, BY));
      ledger.store().awaitOthers();
      top.say("Erased " + rows + " rows. The audit trail is unchanged.");
    }
  }

  /** A mistyped principal must not look like a user of whom nothing is held. */
  private static UserData held(Ledger ledger, Person person) {
    UserData data = person.data();
    if (ledger.store().read(sql -> Archive.list(sql, "")).stream()
        .noneMatch(genome -> genome.principal().equals(data.principal()))) {
      throw new UsageException(
          "principal \"" + data.principal() + "\" has no genomes; see `thymus genome list`");
    }
    return data;
  }

  /** With a principal, a change that may start a genome makes it. */
  private void change(Named named, boolean mayStart, Consumer<Evolution> change) {
    Config config = top.config();
    try (Ledger ledger = top.ledger(config)) {
      String principal =
          mayStart && !named.principal.isEmpty()
              ? config.access().principal(named.principal).name()
              : checked(ledger, named.id, named.principal).principal();
      Breeder breeder = new Breeder(ledger, config.genomes());
      List<Move> moves =
          ledger.store().transact(sql -> breeder.change(sql, principal, named.id, BY, change));
      ledger.store().awaitOthers();
      moves.forEach(move -> top.say(move.reason()));
    } catch (RefusedException | GenomeException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  private void sayProgress(Json evolution) {
    Json trial = evolution.child("trial");
    top.say("generation: " + evolution.whole("generation", 0));
    top.say(
        evolution.child("trial").isEmpty()
            ? "trial: none"
            : "trial: %s, evidence %s of %s after %s ratings, about %s to go: %s"
                .formatted(
                    trial.text("source", ""),
                    trial.get("evidence"),
                    trial.get("wins_at"),
                    trial.get("ratings"),
                    trial.get("ratings_needed"),
                    edit(trial)));
    evolution.list("queued").forEach(candidate -> top.say("queued: " + edit(candidate)));
    evolution
        .list("waiting")
        .forEach(
            candidate ->
                top.say("candidate " + candidate.get("id") + " waits for you: " + edit(candidate)));
  }

  private static String edit(Json candidate) {
    return Stream.concat(
            candidate.list("removed").stream().map(gene -> "- " + gene.text("text", "")),
            candidate.list("added").stream().map(gene -> "+ " + gene.text("text", "")))
        .collect(Collectors.joining(" "));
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
