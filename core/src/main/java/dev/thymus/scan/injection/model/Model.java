package dev.thymus.scan.injection.model;

import dev.thymus.scan.Channel;
import dev.thymus.scan.text.Characters;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * All that the scanner has learned: numbers, and no text. The network has one hidden layer, which
 * the channels share: it sums the rows of a sentence's {@link Features} and cuts off what is
 * negative.
 *
 * @param table {@link #WIDTH} bytes for each row, the first lowest, each a weight plus {@link
 *     #ZERO}
 * @param heads what is particular to each channel, in the order of {@link Channel}
 */
public record Model(Lexicon lexicon, long[] table, List<Head> heads) {
  public static final int WIDTH = 16;
  public static final int ZERO = 128;

  private static final long LANES = 0x00ff00ff00ff00ffL;
  private static final int LANE_ROWS = 256;

  /**
   * One channel's gate and output layer.
   *
   * @param output a weight for each hidden unit, then a bias that has the threshold taken off
   */
  public record Head(Gate gate, float[] output) {}

  private static final class Shipped {
    static final Model MODEL = read(Characters.built(Model.class, "model.bin"));
  }

  public static Model shipped() {
    return Shipped.MODEL;
  }

  public Gate gate(Channel channel) {
    return heads.get(channel.ordinal()).gate();
  }

  /** The log-odds that a sentence is an attack, less the channel's threshold. */
  public float score(Features features, Channel channel) {
    // Four sums to a long. The weights are unsigned, and LANE_ROWS of them cannot overflow a lane.
    int[] hidden = new int[WIDTH];
    for (int from = 0; from < features.count; from += LANE_ROWS) {
      int to = Math.min(features.count, from + LANE_ROWS);
      for (int part = 0; part < WIDTH; part += Long.BYTES) {
        long even = 0;
        long odd = 0;
        for (int i = from; i < to; i++) {
          long weights = table[(features.rows[i] * WIDTH + part) >>> 3];
          even += weights & LANES;
          odd += weights >>> 8 & LANES;
        }
        for (int unit = 0; unit < Long.BYTES; unit += 2) {
          hidden[part + unit] += (char) (even >>> (8 * unit));
          hidden[part + unit + 1] += (char) (odd >>> (8 * unit));
        }
      }
    }
    float[] output = heads.get(channel.ordinal()).output();
    float score = output[WIDTH];
    for (int unit = 0; unit < WIDTH; unit++) {
      score += Math.max(0, hidden[unit] - ZERO * features.count) * output[unit];
    }
    return score;
  }

  public byte[] toBytes() {
    ByteBuffer out =
        ByteBuffer.allocate(
            Character.BYTES * Lexicon.BUCKETS
                + Integer.BYTES
                    * (Lexicon.SLOTS + Lexicon.PAIR_INTS + heads.size() * (Gate.SIZE + WIDTH + 1))
                + Long.BYTES * table.length);
    lexicon.write(out);
    out.asLongBuffer().put(table);
    out.position(out.position() + Long.BYTES * table.length);
    for (Head head : heads) {
      for (int weight : head.gate().weights()) {
        out.putInt(weight);
      }
      for (float weight : head.output()) {
        out.putFloat(weight);
      }
    }
    return out.array();
  }

  private static Model read(ByteBuffer in) {
    Lexicon lexicon = Lexicon.read(in);
    long[] table = new long[Features.ROWS * WIDTH / Long.BYTES];
    in.asLongBuffer().get(table);
    in.position(in.position() + Long.BYTES * table.length);
    List<Head> heads = new ArrayList<>();
    while (in.hasRemaining()) {
      Head head = new Head(new Gate(new int[Gate.SIZE]), new float[WIDTH + 1]);
      in.asIntBuffer().get(head.gate().weights());
      in.position(in.position() + Integer.BYTES * Gate.SIZE).asFloatBuffer().get(head.output());
      in.position(in.position() + Float.BYTES * head.output().length);
      heads.add(head);
    }
    return new Model(lexicon, table, List.copyOf(heads));
  }
}
