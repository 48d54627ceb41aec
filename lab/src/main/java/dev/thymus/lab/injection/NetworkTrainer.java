package dev.thymus.lab.injection;

import static dev.thymus.scan.injection.model.Model.WIDTH;
import static dev.thymus.scan.injection.model.Model.ZERO;

import dev.thymus.scan.Channel;
import dev.thymus.scan.injection.model.Features;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Fits the network by stochastic gradient descent. Dropping features at random keeps it from
 * leaning on any one of them, which is what carries it over to other sources.
 */
final class NetworkTrainer {
  private static final int EPOCHS = 12;
  private static final float RATE = 0.02f;
  private static final float DECAY = 0.9f;
  private static final float KEEP = 0.55f;

  /** The exponent of the generalised cross-entropy that attacks are learned with. */
  private static final double TOLERANCE = 0.1;

  private final Random random = new Random(1);
  private final float[] table = new float[Features.ROWS * WIDTH];
  private final float[][] outputs = new float[Channel.values().length][WIDTH + 1];
  private final float[] hidden = new float[WIDTH];
  private final int[] kept = new int[Features.ROWS];

  NetworkTrainer(List<Bag> given) {
    for (int i = 0; i < Features.PLAIN_ROWS * WIDTH; i++) {
      table[i] = (random.nextFloat() - 0.45f) * 0.1f;
    }
    for (float[] output : outputs) {
      for (int unit = 0; unit < WIDTH; unit++) {
        output[unit] = unit % 2 == 0 ? 0.4f : -0.4f;
      }
    }
    List<Bag> bags = new ArrayList<>(given);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(bags, random);
      for (int i = 0; i < bags.size(); i++) {
        learn(bags.get(i), RATE * (1 - (epoch + (float) i / bags.size()) / EPOCHS));
      }
      for (int i = 0; i < table.length; i++) {
        table[i] *= DECAY;
      }
    }
  }

  long[] table() {
    long[] packed = new long[table.length / Long.BYTES];
    float step = step();
    for (int i = 0; i < table.length; i++) {
      packed[i / Long.BYTES] |=
          (long) (ZERO + Math.round(table[i] / step)) << (8 * (i % Long.BYTES));
    }
    return packed;
  }

  /** A channel's output layer, scaled to fit {@link #table}. */
  float[] output(Channel channel) {
    float[] output = outputs[channel.ordinal()].clone();
    float step = step();
    for (int unit = 0; unit < WIDTH; unit++) {
      output[unit] *= step;
    }
    return output;
  }

  private float step() {
    float largest = 0;
    for (float weight : table) {
      largest = Math.max(largest, Math.abs(weight));
    }
    return largest / Byte.MAX_VALUE;
  }

  private void learn(Bag bag, float rate) {
    float[] output = outputs[bag.origin().channel().ordinal()];
    if (bag.origin().attack()) {
      learn(bag, bag.witness(rows -> score(rows, rows.length, 1, output), random), output, rate);
    } else {
      bag.sentences().forEach(rows -> learn(bag, rows, output, rate));
    }
  }

  private void learn(Bag bag, int[] rows, float[] output, float rate) {
    int count = 0;
    for (int row : rows) {
      kept[count] = row;
      count += random.nextFloat() < KEEP ? 1 : 0;
    }
    float score = score(kept, count, 1 / KEEP, output);
    float change = rate * bag.slope(score);
    if (bag.origin().attack()) {
      // Some payloads show nothing that concepts can hold. Forcing them in would teach noise.
      change *= (float) StrictMath.pow(1 + StrictMath.exp(-score), -TOLERANCE);
    }
    if (Math.abs(change) < rate / 1000) {
      return;
    }
    for (int unit = 0; unit < WIDTH; unit++) {
      float activation = hidden[unit];
      hidden[unit] = activation > 0 ? change * output[unit] : 0;
      output[unit] -= change * activation / 10;
    }
    output[WIDTH] -= change;
    for (int i = 0; i < count; i++) {
      for (int unit = 0; unit < WIDTH; unit++) {
        table[kept[i] * WIDTH + unit] -= hidden[unit];
      }
    }
  }

  private float score(int[] rows, int count, float gain, float[] output) {
    Arrays.fill(hidden, 0);
    for (int i = 0; i < count; i++) {
      for (int unit = 0; unit < WIDTH; unit++) {
        hidden[unit] += table[rows[i] * WIDTH + unit];
      }
    }
    float score = output[WIDTH];
    for (int unit = 0; unit < WIDTH; unit++) {
      hidden[unit] = Math.max(0, hidden[unit] * gain);
      score += hidden[unit] * output[unit];
    }
    return score;
  }
}
