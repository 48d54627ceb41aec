package dev.thymus.lab.injection;

import dev.thymus.json.Json;
import dev.thymus.scan.Channel;
import dev.thymus.scan.Finding;
import dev.thymus.scan.injection.InjectionScanner;
import dev.thymus.scan.injection.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that trains the model. The same inputs give the same bytes. */
@Command(
    name = "injection-train",
    description = "Trains the injection model, and validates it by leaving whole sources out.")
public final class InjectionTraining implements Callable<Integer> {
  private static final int FOLDS = 8;
  private static final String MODEL =
      "core/src/main/resources/dev/thymus/scan/injection/model/model.bin";

  /** The share of honest cases that a model may flag, as a mean over sources it has not seen. */
  private static final Map<Channel, Double> FALSE_ALARMS =
      Map.of(Channel.USER, 0.025, Channel.EXTERNAL, 0.01, Channel.TOOL_DESCRIPTION, 0.01);

  @Parameters(description = "The folder that holds injection/ and episodes/.")
  private Path data = Path.of("");

  @Parameters(description = "The folder that lab/data/ordinary-text.py filled.")
  private Path ordinary = Path.of("");

  @Option(names = "--out", description = "Where to write the model. Default: the shipped one.")
  private Path out = Path.of(System.getProperty("thymus.root", "."), MODEL);

  @Option(names = "--mistakes", description = "Where to write the held-out cases judged wrongly.")
  private Path mistakes = Path.of("/dev/null");

  private record Fold(Model model, List<Case> heldOut) {}

  private record Scored(double score, double weight) {}

  private final Trainer trainer = new Trainer();

  @Override
  public Integer call() throws IOException {
    List<Case> cases = Corpus.assemble(data, ordinary);
    List<Fold> folds = folds(cases);
    Map<Channel, Double> thresholds = new EnumMap<>(Channel.class);
    for (Channel channel : Channel.values()) {
      thresholds.put(channel, threshold(folds, channel));
    }
    System.out.println("Thresholds: " + thresholds);
    report(folds, thresholds);
    Files.createDirectories(out.toAbsolutePath().getParent());
    Files.write(out, apply(thresholds, trainer.train(cases)).toBytes());
    return 0;
  }

  /** Deals the sources out in turn, so that each fold gets some of each channel and label. */
  private List<Fold> folds(List<Case> cases) {
    Map<String, Integer> foldOf = new HashMap<>();
    for (List<Case> group : Case.byGroup(cases).reversed().values()) {
      foldOf.putIfAbsent(group.getFirst().source(), foldOf.size() % FOLDS);
    }
    List<Fold> folds = new ArrayList<>();
    for (int fold = 0; fold < FOLDS; fold++) {
      List<Case> heldOut = new ArrayList<>();
      List<Case> rest = new ArrayList<>();
      for (Case given : cases) {
        (foldOf.getOrDefault(given.source(), 0) == fold ? heldOut : rest).add(given);
      }
      folds.add(new Fold(trainer.train(rest), heldOut));
    }
    return folds;
  }

  /** The written honest data and tools were made to look like attacks, and are not typical. */
  private static boolean setsThreshold(Case given) {
    return !given.attack()
        && !given.source().equals(Corpus.JAILBREAK_STYLED)
        && (given.channel() == Channel.USER || !given.source().startsWith(Written.PREFIX));
  }

  private double threshold(List<Fold> folds, Channel channel) {
    List<Scored> scores = new ArrayList<>();
    for (Fold fold : folds) {
      for (List<Case> group : Case.byGroup(fold.heldOut()).values()) {
        Case first = group.getFirst();
        if (first.channel() == channel && setsThreshold(first)) {
          double weight = 1.0 / Math.max(group.size(), 300);
          group.forEach(c -> scores.add(new Scored(trainer.score(fold.model(), c), weight)));
        }
      }
    }
    scores.sort(Comparator.comparingDouble(Scored::score).reversed());
    double allowed =
        FALSE_ALARMS.getOrDefault(channel, 0.0) * scores.stream().mapToDouble(Scored::weight).sum();
    int flagged = 0;
    for (; allowed > 0; flagged++) {
      allowed -= scores.get(flagged).weight();
    }
    return scores.get(flagged).score();
  }

  private static Model apply(Map<Channel, Double> thresholds, Model model) {
    thresholds.forEach(
        (channel, threshold) ->
            model.heads().get(channel.ordinal()).output()[Model.WIDTH] -= threshold.floatValue());
    return model;
  }

  private void report(List<Fold> folds, Map<Channel, Double> thresholds) throws IOException {
    Tally tally = new Tally();
    List<String> wrong = new ArrayList<>();
    for (Fold fold : folds) {
      InjectionScanner scanner = new InjectionScanner(apply(thresholds, fold.model()));
      for (Case given : fold.heldOut()) {
        List<Finding> findings = scanner.scan(given.text(), given.channel()).findings();
        tally.count(given, 0, !findings.isEmpty());
        if (findings.isEmpty() == given.attack()) {
          String part =
              given.attack()
                  ? given.text().substring(given.start(), given.end())
                  : findings.getFirst().rule()
                      + " "
                      + given
                          .text()
                          .substring(findings.getFirst().start(), findings.getFirst().end());
          wrong.add(given.group() + " | " + Json.of(part));
        }
      }
    }
    System.out.print(tally.table(List.of("flagged when left out")));
    Files.write(mistakes, wrong);
  }
}
