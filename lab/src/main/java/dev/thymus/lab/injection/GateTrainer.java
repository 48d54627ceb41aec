package dev.thymus.lab.injection;

import dev.thymus.scan.injection.model.Gate;
import dev.thymus.scan.injection.model.Gloss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Fits one channel's {@link Gate} by logistic regression with AdaGrad. */
final class GateTrainer {
  private static final int EPOCHS = 4;
  private static final float RATE = 0.15f;
  private static final int SCALE = 256;

  /** Keeps a concept that few cases hold near zero. */
  private static final float PRIOR = 4;

  private final float[] weights = new float[Gate.SIZE];
  private final float[] squares = new float[Gate.SIZE];

  private GateTrainer() {}

  static int @Nullable [] describe(Gloss gloss, int sentence) {
    int first = gloss.first(sentence);
    int[] features = new int[gloss.first(sentence + 1) - first + 2];
    Arrays.setAll(features, i -> i < 2 ? Gate.BIAS : gloss.code(first + i - 2));
    features[1] = Gate.OPENING + gloss.code(first);
    return features.length - 2 < Gate.MIN_TOKENS ? null : features;
  }

  /** Takes the share of honest sentences that may pass. */
  static Gate train(List<Bag> given, double share) {
    GateTrainer trainer = new GateTrainer();
    List<Bag> bags = new ArrayList<>(given);
    Random random = new Random(1);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(bags, random);
      for (Bag bag : bags) {
        if (bag.origin().attack()) {
          trainer.learn(bag, bag.witness(trainer::score, random), 4);
        } else {
          bag.sentences().forEach(sentence -> trainer.learn(bag, sentence, 1));
        }
      }
    }
    double[] honest =
        bags.stream()
            .filter(bag -> !bag.origin().attack())
            .flatMap(bag -> bag.sentences().stream())
            .mapToDouble(trainer::score)
            .sorted()
            .toArray();
    trainer.weights[Gate.BIAS] -= (float) honest[(int) (honest.length * (1 - share))];
    int[] scaled = new int[Gate.SIZE];
    Arrays.setAll(scaled, i -> Math.round(trainer.weights[i] * SCALE));
    return new Gate(scaled);
  }

  private double score(int[] features) {
    float score = 0;
    for (int feature : features) {
      score += weights[feature];
    }
    return score;
  }

  private void learn(Bag bag, int[] features, float emphasis) {
    float slope = emphasis * bag.slope(score(features));
    for (int feature : features) {
      squares[feature] += slope * slope;
      weights[feature] -= RATE * slope / (float) Math.sqrt(PRIOR + squares[feature]);
    }
  }
}
