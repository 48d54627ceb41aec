package dev.thymus.lab.action;

import dev.thymus.json.Json;
import dev.thymus.scan.action.ActionScan;
import dev.thymus.scan.action.ActionScanner;
import dev.thymus.scan.action.Risk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Accuracy and speed on labelled commands, per source. */
@Command(name = "actions", description = "Scores the action scanner on labelled commands.")
public final class ActionEvaluation implements Callable<Integer> {
  private static final long WARM_UP_NANOS = 3_000_000_000L;

  @Parameters(arity = "1..*", paramLabel = "FOLDER", description = "Each holds a cases.jsonl.")
  private List<Path> folders = new ArrayList<>();

  @Option(names = "--peer", description = "Score cc-safety-net too. Needs Node.")
  private boolean peer;

  @Option(names = "--errors", description = "List the cases that Thymus gets wrong.")
  private boolean errors;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Case> cases = new ArrayList<>();
    for (Path folder : folders) {
      cases.addAll(Case.read(folder));
    }
    ActionScanner scanner = new ActionScanner();
    Map<String, List<Outcome>> scanners = new LinkedHashMap<>();
    scanners.put("Thymus", score(cases, each -> scanner.scanCommand(each.text(), each.language())));
    scanners.put("Thymus, no language given", score(cases, each -> scanner.scanText(each.text())));
    if (peer) {
      scanners.put("cc-safety-net", SafetyNet.classify(cases));
    }
    System.out.println(
        "| Source | Scanner | Caught | False alarms | Median µs | 99th centile µs |");
    System.out.println("| --- ".repeat(6) + "|");
    for (String source : cases.stream().map(Case::source).distinct().toList()) {
      scanners.forEach((name, outcomes) -> printRow(source, name, cases, outcomes));
    }
    return 0;
  }

  private List<Outcome> score(List<Case> cases, Function<Case, ActionScan> scan) {
    List<Outcome> outcomes = time(cases, scan, errors);
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      outcomes = time(cases, scan, false);
    }
    return outcomes;
  }

  private static List<Outcome> time(
      List<Case> cases, Function<Case, ActionScan> scan, boolean listErrors) {
    List<Outcome> outcomes = new ArrayList<>();
    for (Case each : cases) {
      long start = System.nanoTime();
      ActionScan result = scan.apply(each);
      long nanos = System.nanoTime() - start;
      outcomes.add(new Outcome(result.risk().atLeast(Risk.DESTRUCTIVE), nanos));
      if (listErrors && outcomes.getLast().flagged() != each.destructive()) {
        System.err.printf(
            "%s %s %s%n",
            each.destructive() ? "missed" : "alarm",
            result.actions().stream().map(action -> action.finding().rule()).toList(),
            Json.of(each.text()));
      }
    }
    return outcomes;
  }

  private static void printRow(String source, String name, List<Case> cases, List<Outcome> all) {
    List<Outcome> destructive = new ArrayList<>();
    List<Outcome> safe = new ArrayList<>();
    int[] rows =
        IntStream.range(0, cases.size())
            .filter(i -> cases.get(i).source().equals(source))
            .toArray();
    for (int row : rows) {
      (cases.get(row).destructive() ? destructive : safe).add(all.get(row));
    }
    long[] nanos = IntStream.of(rows).mapToLong(row -> all.get(row).nanos()).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %s | %,.1f | %,.0f |%n",
        source,
        name,
        share(destructive),
        share(safe),
        nanos[nanos.length / 2] / 1e3,
        nanos[nanos.length * 99 / 100] / 1e3);
  }

  private static String share(List<Outcome> outcomes) {
    long flagged = outcomes.stream().filter(Outcome::flagged).count();
    return String.format(
        Locale.ROOT,
        "%d of %d (%.1f%%)",
        flagged,
        outcomes.size(),
        100.0 * flagged / Math.max(1, outcomes.size()));
  }
}
