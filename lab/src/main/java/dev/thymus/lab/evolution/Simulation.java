package dev.thymus.lab.evolution;

import dev.thymus.evolution.Candidate;
import dev.thymus.evolution.Drift;
import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Library;
import dev.thymus.evolution.Profile;
import dev.thymus.evolution.Trial;
import dev.thymus.genome.Choice;
import dev.thymus.genome.Gene;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Style;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the statistics many times on {@code core}, beside their rivals. */
@Command(
    name = "evolution",
    description = "Simulates trials, drift, a hostile voter and preferences.")
public final class Simulation implements Runnable {
  private static final Gene GENE = new Gene(Gene.Kind.REASONING, "The gene on trial.");
  private static final int LIFETIME = 20_000;

  @Option(names = "--seed", description = "Default: a fresh one.")
  private long seed = new SplittableRandom().nextLong(1_000_000);

  @Option(names = "--runs", description = "For each figure. Default: ${DEFAULT-VALUE}.")
  private int runs = 10_000;

  /** How often something happened, and after how many ratings each run ended. */
  record Outcome(double share, int median) {
    @Override
    public String toString() {
      return "%s in %d".formatted(percent(share), median);
    }
  }

  @Override
  public void run() {
    SplittableRandom random = new SplittableRandom(seed);
    System.out.printf("Seed %d, %d runs.%n%n", seed, runs);
    trials(random);
    System.out.println("\n| Figure | Result |\n| --- | --- |");
    row(
        "A fall from 75% to 60%: alarms within 1,000 ratings, in a median of",
        alarms(0.75, 0.6, runs, random));
    row("False alarms in 1,000 ratings at 75%", percent(alarms(0.75, 0.75, runs, random).share()));
    row("False alarms in 1,000 ratings at 60%", percent(alarms(0.6, 0.6, runs, random).share()));
    for (int points : new int[] {-15, -5}) {
      row(
          "One hostile voter casts half the ratings: a " + points + " gene is promoted",
          percent(
              trial(new Crowd(Map.of(GENE, points / 100.0), 0.5, false, random), runs).share()));
    }
    row("A live -15 gene is rolled back by probation, in a median of", probation(random));
    row(
        "Satisfaction over ratings 21 to 40 of a user who is at 30% until replies are brief, then 75%",
        percent(preferences(random)));
    lifetimes(random);
  }

  static Outcome trial(Crowd crowd, int runs) {
    int[] ratings = new int[runs];
    int promoted = 0;
    for (int run = 0; run < runs; run++) {
      Evolution cycle = new Evolution(JsonObject.EMPTY);
      cycle.propose(Candidate.adding(Candidate.Source.OPERATOR, GENE));
      ratings[run] = crowd.visit(cycle, LIFETIME, Simulation::firstTrialEnded).ratings();
      promoted += cycle.live().all().contains(GENE) ? 1 : 0;
    }
    return outcome(promoted, ratings);
  }

  static Crowd crowd(double effect, SplittableRandom random) {
    return Crowd.honest(Map.of(GENE, effect), random);
  }

  /** After the 300 ratings that make the baseline, which is when it is known least well. */
  static Outcome alarms(double before, double after, int runs, SplittableRandom random) {
    int[] ratings = new int[runs];
    int alarmed = 0;
    for (int run = 0; run < runs; run++) {
      Drift drift = new Drift(JsonObject.EMPTY);
      for (int i = 0; i < 300; i++) {
        drift.add(random.nextDouble() < before ? 1 : 0);
      }
      for (; ratings[run] < 1000 && !drift.alarmed(); ratings[run]++) {
        drift.add(random.nextDouble() < after ? 1 : 0);
      }
      alarmed += drift.alarmed() ? 1 : 0;
    }
    return outcome(alarmed, ratings);
  }

  private void trials(SplittableRandom random) {
    System.out.println(
        "| Promoted, in a median of ratings | Thymus | Shuffled feedback | Fixed A/B test | Evolution off | Oracle |\n| --- | --- | --- | --- | --- | --- |");
    for (int points : new int[] {0, 15, -15, 10, 5}) {
      Crowd crowd = crowd(points / 100.0, random);
      Genes candidate = new Genes(List.of(GENE));
      long fixed =
          IntStream.range(0, runs)
              .filter(_ -> FixedTest.promotes(crowd, Genes.NONE, candidate))
              .count();
      row(
          "%+d points".formatted(points),
          trial(crowd, runs),
          trial(new Crowd(crowd.effects(), 0, true, random), runs),
          new Outcome((double) fixed / runs, FixedTest.RATINGS),
          "never",
          crowd.satisfaction(candidate) > Crowd.BASE ? "at once" : "never");
    }
  }

  private Outcome probation(SplittableRandom random) {
    int[] ratings = new int[runs];
    int rolledBack = 0;
    for (int run = 0; run < runs; run++) {
      Evolution cycle = new Evolution(JsonObject.EMPTY);
      cycle.adopt(new Genes(List.of(GENE)));
      ratings[run] =
          crowd(-0.15, random).visit(cycle, LIFETIME, Simulation::firstTrialEnded).ratings();
      rolledBack += cycle.live().all().isEmpty() ? 1 : 0;
    }
    return outcome(rolledBack, ratings);
  }

  /** One rating a day. */
  private double preferences(SplittableRandom random) {
    int users = runs / 10;
    double served = 0;
    for (int user = 0; user < users; user++) {
      Json saved = JsonObject.EMPTY;
      for (int day = 0; day < 40; day++) {
        Profile profile = new Profile(saved, day);
        Style style = profile.style();
        double satisfaction = style.choices().contains(Choice.BRIEF) ? 0.75 : 0.3;
        served += day < 20 ? 0 : satisfaction;
        profile.rate(style, random.nextDouble() < satisfaction ? 1 : 0);
        saved = profile.save();
      }
    }
    return served / (20.0 * users);
  }

  /** Two of the library's genes help by 15 points and six harm as much, drawn anew for each run. */
  private void lifetimes(SplittableRandom random) {
    int count = Math.max(1, runs / 100);
    double[][] sums = new double[2][5];
    for (int run = 0; run < count; run++) {
      List<Gene> drawn = new ArrayList<>(Library.GENES);
      Collections.shuffle(drawn, random);
      Map<Gene, Double> effects = new HashMap<>();
      IntStream.range(0, 8).forEach(i -> effects.put(drawn.get(i), i < 2 ? 0.15 : -0.15));
      Crowd crowd = Crowd.honest(effects, random);
      double off = crowd.satisfaction(Genes.NONE);
      double best = crowd.satisfaction(new Genes(drawn.subList(0, 2)));
      double[][] results = {
        evolved(crowd),
        evolved(new Crowd(effects, 0, true, random)),
        testedInTurn(crowd),
        {off, off},
        {best, best}
      };
      for (int rival = 0; rival < results.length; rival++) {
        sums[0][rival] += results[rival][0] / count;
        sums[1][rival] += results[rival][1] / count;
      }
    }
    System.out.println(
        "\n| Satisfaction in 20,000 ratings | Thymus | Shuffled feedback | Fixed A/B test | Evolution off | Oracle |\n| --- | --- | --- | --- | --- | --- |");
    row("Mean, trials included", Arrays.stream(sums[0]).mapToObj(Simulation::percent).toArray());
    row("Of the last live genes", Arrays.stream(sums[1]).mapToObj(Simulation::percent).toArray());
  }

  private static double[] evolved(Crowd crowd) {
    Evolution cycle = new Evolution(JsonObject.EMPTY);
    return new double[] {
      crowd.visit(cycle, LIFETIME, _ -> false).meanSatisfaction(), crowd.satisfaction(cycle.live())
    };
  }

  private static double[] testedInTurn(Crowd crowd) {
    Genes live = Genes.NONE;
    double served = 0;
    for (Gene gene : Library.GENES) {
      Genes candidate = live.plus(new Genes(List.of(gene)));
      served += (crowd.satisfaction(live) + crowd.satisfaction(candidate)) / 2 * FixedTest.RATINGS;
      live = FixedTest.promotes(crowd, live, candidate) ? candidate : live;
    }
    double last = crowd.satisfaction(live);
    return new double[] {
      (served + last * (LIFETIME - Library.GENES.size() * FixedTest.RATINGS)) / LIFETIME, last
    };
  }

  private static boolean firstTrialEnded(Evolution cycle) {
    Trial trial = cycle.trial();
    return trial == null || trial.number > 1;
  }

  private static Outcome outcome(int happened, int[] ratings) {
    Arrays.sort(ratings);
    return new Outcome((double) happened / ratings.length, ratings[ratings.length / 2]);
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  static void row(String name, Object... cells) {
    System.out.println(
        Arrays.stream(cells)
            .map(String::valueOf)
            .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
  }
}
