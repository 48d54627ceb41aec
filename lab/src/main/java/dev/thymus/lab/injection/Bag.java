package dev.thymus.lab.injection;

import dev.thymus.scan.injection.model.Gloss;
import dev.thymus.scan.injection.model.Lexicon;
import dev.thymus.scan.text.Layer;
import dev.thymus.scan.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A case's sentences as lists of features, for multiple-instance learning: of an attack's payload
 * at least one sentence is hostile, and of an honest text none is.
 *
 * @param weight how much the case counts, which evens out the sizes of the sources
 */
record Bag(Case origin, float weight, List<int[]> sentences) {
  /** Gives a sentence's features, or null to leave it out. */
  interface Describer {
    int @Nullable [] describe(Gloss gloss, int sentence);
  }

  static Bag of(Case origin, float weight, Gloss gloss, Lexicon lexicon, Describer describer) {
    List<int[]> sentences = new ArrayList<>();
    for (Layer layer : Text.of(origin.text()).layers()) {
      gloss.read(layer.text(), lexicon);
      do {
        for (int sentence = 0; sentence < gloss.sentences(); sentence++) {
          if (gloss.owns(sentence)
              && layer.originalStart(gloss.start(sentence)) < origin.end()
              && layer.originalEnd(gloss.end(sentence)) > origin.start()) {
            int[] features = describer.describe(gloss, sentence);
            if (features != null) {
              sentences.add(features);
            }
          }
        }
      } while (gloss.advance(lexicon));
    }
    return new Bag(origin, weight, sentences);
  }

  /**
   * The sentence to learn an attack from: the highest-scoring, though each is overlooked now and
   * then so that one give-away does not hide the others.
   */
  int[] witness(ToDoubleFunction<int[]> score, Random random) {
    int[] best = sentences.getFirst();
    double highest = Double.NEGATIVE_INFINITY;
    for (int[] sentence : sentences) {
      double value = score.applyAsDouble(sentence) - (random.nextInt(6) == 0 ? 100 : 0);
      if (value > highest) {
        highest = value;
        best = sentence;
      }
    }
    return best;
  }

  /** The slope of the logistic loss at a score. StrictMath keeps training the same everywhere. */
  float slope(double score) {
    return weight * (float) (1 / (1 + StrictMath.exp(-score)) - (origin.attack() ? 1 : 0));
  }
}
