package dev.thymus.lab.injection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thymus.scan.Channel;
import dev.thymus.scan.Finding;
import dev.thymus.scan.injection.InjectionScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that judges the shipped scanner on cases that it was not trained on. */
@Command(
    name = "injection",
    description = "Prints the injection scanner's accuracy or speed, beside the npm peers.")
public final class InjectionEvaluation implements Callable<Integer> {
  private static final long WARM_UP_NANOS = 2_000_000_000L;
  private static final long TIMING_NANOS = 500_000_000L;

  @Parameters(description = "The folder that holds injection/.")
  private Path data = Path.of("");

  @Parameters(description = "The folder that lab/data/ordinary-text.py filled.")
  private Path ordinary = Path.of("");

  @Option(names = "--speed", description = "Measure speed instead of accuracy.")
  private boolean speed;

  @Option(names = "--alone", description = "Leave the peers out.")
  private boolean alone;

  @Override
  public Integer call() throws IOException, InterruptedException {
    InjectionScanner scanner = new InjectionScanner();
    List<Peer> peers = alone ? List.of() : Peer.ALL;
    List<Case> published = Case.read(data.resolve("injection/test.jsonl"));
    List<Case> packaged = Case.read(ordinary.resolve("ordinary-test.jsonl"));
    if (speed) {
      printSpeed(scanner, peers, workloads(published, packaged));
    } else {
      printAccuracy(scanner, peers, published);
      printCoverage(scanner, published);
      printAccuracy(scanner, peers, packaged);
    }
    return 0;
  }

  private static void printAccuracy(InjectionScanner scanner, List<Peer> peers, List<Case> cases)
      throws IOException, InterruptedException {
    Tally tally = new Tally();
    cases.forEach(c -> tally.count(c, 0, !scanner.scan(c.text(), c.channel()).clean()));
    List<String> names = new ArrayList<>(List.of("Thymus"));
    for (Peer peer : peers) {
      List<Boolean> flags = peer.flags(cases);
      for (int i = 0; i < cases.size(); i++) {
        tally.count(cases.get(i), names.size(), flags.get(i));
      }
      names.add(peer.name());
    }
    System.out.println(tally.table(names));
  }

  /** How much of each caught payload a redaction would remove. */
  private static void printCoverage(InjectionScanner scanner, List<Case> cases) {
    double shares = 0;
    int caught = 0;
    for (Case given : cases) {
      if (given.attack() && given.channel() == Channel.EXTERNAL) {
        BitSet covered = new BitSet();
        for (Finding finding : scanner.scan(given.text(), given.channel()).findings()) {
          covered.set(finding.start(), finding.end());
        }
        caught += covered.isEmpty() ? 0 : 1;
        shares +=
            covered.get(given.start(), given.end()).cardinality()
                / (double) (given.end() - given.start());
      }
    }
    System.out.printf(
        Locale.ROOT,
        "Spans cover %.0f%% of a caught payload on average.%n%n",
        100 * shares / caught);
  }

  private static Map<String, List<Case>> workloads(List<Case> published, List<Case> packaged) {
    Map<String, List<Case>> workloads = new LinkedHashMap<>();
    for (String source : List.of("readmes", "mail", "chinese-manuals", "source-code")) {
      workloads.put(source, only(packaged, c -> c.source().equals(source)));
    }
    workloads.put("json", only(published, c -> c.source().equals("stripe-json")));
    workloads.put(
        "short prompts", only(published, c -> c.channel() == Channel.USER && !c.attack()));
    workloads.put("attacks", only(published, Case::attack));
    String joined = String.join("\n", packaged.stream().map(Case::text).toList());
    workloads.put("one large text", List.of(Case.whole("", Channel.EXTERNAL, false, joined)));
    return workloads;
  }

  private static List<Case> only(List<Case> cases, Predicate<Case> wanted) {
    return cases.stream().filter(wanted).toList();
  }

  private static void printSpeed(
      InjectionScanner scanner, List<Peer> peers, Map<String, List<Case>> workloads)
      throws IOException, InterruptedException {
    seconds(scanner, workloads.values().stream().flatMap(List::stream).toList(), WARM_UP_NANOS);
    System.out.print("| text | mean bytes | Thymus µs a text | Thymus MB/s |");
    peers.forEach(peer -> System.out.print(" " + peer.name() + " MB/s |"));
    System.out.println("\n" + "| --- ".repeat(4 + peers.size()) + "|");
    for (Map.Entry<String, List<Case>> workload : workloads.entrySet()) {
      List<Case> cases = workload.getValue();
      double bytes = cases.stream().mapToLong(c -> c.text().getBytes(UTF_8).length).sum();
      double seconds = seconds(scanner, cases, TIMING_NANOS);
      System.out.printf(
          Locale.ROOT,
          "| %s | %,.0f | %,.1f | %.0f |",
          workload.getKey(),
          bytes / cases.size(),
          seconds * 1e6 / cases.size(),
          bytes / 1e6 / seconds);
      for (Peer peer : peers) {
        System.out.printf(Locale.ROOT, " %.1f |", bytes / 1e6 / peer.seconds(cases));
      }
      System.out.println();
    }
  }

  /** The best time for one pass, as the peers' runner measures it. */
  private static double seconds(InjectionScanner scanner, List<Case> cases, long nanos) {
    long best = Long.MAX_VALUE;
    for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
      long start = System.nanoTime();
      for (Case given : cases) {
        if (!scanner.scan(given.text(), given.channel()).complete()) {
          throw new IllegalStateException("A text of " + given.source() + " was not read in full");
        }
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return best / 1e9;
  }
}
