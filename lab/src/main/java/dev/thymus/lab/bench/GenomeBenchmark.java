package dev.thymus.lab.bench;

import dev.thymus.config.GenomeConfig;
import dev.thymus.evolution.Candidate;
import dev.thymus.evolution.Library;
import dev.thymus.genome.Core;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Preset;
import dev.thymus.genome.Prompt;
import dev.thymus.genome.Style;
import dev.thymus.genome.Task;
import dev.thymus.genomes.Breeder;
import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Turn;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Origin;
import dev.thymus.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** Times what a genome adds to a completion, on a store in memory. */
@Command(name = "genome", description = "Times prompt assembly, and opening and recording a turn.")
public final class GenomeBenchmark implements Runnable {
  private static final int BATCH = 32;
  private static final int BATCHES = 3000;
  private static final Principal APP = Principal.unrestricted("app", true);
  private static final Turn.Measures MEASURES = new Turn.Measures(250, 250, 900, 0, false);

  private final Prompt[] prompts = new Prompt[BATCH];
  private final Turn[] turns = new Turn[BATCH];

  @Override
  public void run() {
    Core large =
        new Core(
            Prose.of(1, 1000),
            IntStream.range(0, 30).mapToObj(seed -> Prose.of(seed, 100)).toList(),
            List.of("elections", "medicine"));
    System.out.println("| Step | Median us |\n| --- | --- |");
    time("Assemble the default prompt", _ -> Arrays.setAll(prompts, _ -> Prompt.of(Core.DEFAULT)));
    time("Assemble a 4 KB prompt", _ -> Arrays.setAll(prompts, _ -> Prompt.of(large)));
    Genes genes = new Genes(Library.GENES.subList(0, 18));
    Style style = Style.of("french brief bullets formal expert");
    time(
        "Assemble it with 18 genes and five preferences",
        _ -> Arrays.setAll(prompts, _ -> Prompt.of(large).with(genes, Task.GENERAL).with(style)));
    GenomeConfig config = new GenomeConfig(List.of(), Preset.FULL, Duration.ofHours(1), 100);
    try (Ledger ledger = Ledger.on(Store.inMemory(), InstantSource.system())) {
      Genomes genomes = new Genomes(ledger, () -> config, _ -> {});
      IntConsumer open =
          batch -> Arrays.setAll(turns, i -> genomes.open(request(batch * BATCH + i)).await());
      time("Open a turn of a new conversation", open);
      time(
          "Open and record it, 32 to a transaction",
          batch -> {
            open.accept(batch);
            ledger
                .store()
                .change(
                    sql ->
                        Arrays.stream(turns).forEach(turn -> genomes.record(sql, turn, MEASURES)))
                .await();
          });
      Candidate candidate = Candidate.adding(Candidate.Source.OPERATOR, Library.GENES.getFirst());
      ledger
          .store()
          .transact(
              sql ->
                  new Breeder(ledger, config)
                      .change(
                          sql, APP.name(), "support", "lab", cycle -> cycle.propose(candidate)));
      ledger.store().caughtUp().await();
      time("Open one under a trial, a transaction each", batch -> open.accept(BATCHES + batch));
    }
  }

  private static Turn.Request request(int number) {
    String conversation = Long.toHexString(number * 0x9e3779b97f4a7c15L);
    return new Turn.Request(
        Origin.of("llm", APP, conversation), "support", "user" + number % 1000, "", false);
  }

  private static void time(String step, IntConsumer batch) {
    long[] nanos = new long[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      long start = System.nanoTime();
      batch.accept(i);
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    System.out.printf(Locale.ROOT, "| %s | %.2f |%n", step, nanos[BATCHES / 2] / 1e3 / BATCH);
  }
}
