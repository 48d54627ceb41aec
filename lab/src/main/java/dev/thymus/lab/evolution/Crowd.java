package dev.thymus.lab.evolution;

import dev.thymus.evolution.Ballot;
import dev.thymus.evolution.Evolution;
import dev.thymus.evolution.Trial;
import dev.thymus.genome.Fitness;
import dev.thymus.genome.Gene;
import dev.thymus.genome.Genes;
import dev.thymus.genome.Preset;
import dev.thymus.genome.Task;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Users whose satisfaction is 60%, plus each gene's hidden effect.
 *
 * @param hostileShare of all ratings, that one voter gives: 1 for the challenger and 0 for its
 *     rival
 * @param shuffled whether each rating is filed under another conversation
 */
record Crowd(
    Map<Gene, Double> effects, double hostileShare, boolean shuffled, SplittableRandom random) {
  static final double BASE = 0.6;

  static Crowd honest(Map<Gene, Double> effects, SplittableRandom random) {
    return new Crowd(effects, 0, false, random);
  }

  double satisfaction(Genes genes) {
    double sum = BASE;
    for (Gene gene : genes.all()) {
      sum += effects.getOrDefault(gene, 0.0);
    }
    return Math.clamp(sum, 0, 1);
  }

  double rate(Genes genes) {
    return random.nextDouble() < satisfaction(genes) ? 1 : 0;
  }

  /** What a stretch of traffic came to. */
  record Run(int ratings, double meanSatisfaction) {}

  /** Holds one rated conversation after another with the real cycle, until told to stop. */
  Run visit(Evolution cycle, int most, Predicate<Evolution> done) {
    int hostileVotes = 0;
    int count = 0;
    double served = 0;
    while (count < most && !done.test(cycle)) {
      Trial trial = cycle.trial();
      Genes rival = trial == null ? cycle.live() : trial.genes;
      boolean heads = trial != null && random.nextBoolean();
      Genes genes = heads ? rival : cycle.live();
      Genes judged = !shuffled ? genes : random.nextBoolean() ? rival : cycle.live();
      boolean hostile = random.nextDouble() < hostileShare;
      int earlier = hostile ? hostileVotes++ : 0;
      double rating = !hostile ? rate(judged) : heads ? 1 : 0;
      cycle.rate(
          new Ballot(
              rating,
              trial == null ? 0 : trial.number,
              heads,
              genes,
              earlier,
              earlier,
              Fitness.UNKNOWN));
      served += satisfaction(genes);
      if (++count % Evolution.INTERACTIONS_PER_REVIEW == 0) {
        cycle.review(Preset.CONSCIOUS, () -> Task.GENERAL);
      }
    }
    return new Run(count, served / count);
  }
}
