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
 * @param table {@link #WIDTH} weights for each row
 * @param heads what is particular to each channel, in the order of {@link Channel}
 */
public record Model(Lexicon lexicon, byte[] table, List<Head> heads) {
  public static final int WIDTH = 16;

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
    int[] hidden = new int[WIDTH];
    for (int i = 0; i < features.count; i++) {
      int row = features.rows[i] * WIDTH;
      for (int unit = 0; unit < WIDTH; unit++) {
        hidden[unit] += table[row + unit];
      }
    }
    float[] output = heads.get(channel.ordinal()).output();
    float score = output[WIDTH];
    for (int unit = 0; unit < WIDTH; unit++) {
      score += Math.max(0, hidden[unit]) * output[unit];
    }
    return score;
  }

  public byte[] toBytes() {
    ByteBuffer out =
        ByteBuffer.allocate(
            Character.BYTES * Lexicon.BUCKETS
                + Integer.BYTES * (Lexicon.SLOTS + heads.size() * (Gate.SIZE + WIDTH + 1))
                + table.length);
    lexicon.write(out);
    out.put(table);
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
    byte[] table = new byte[Features.ROWS * WIDTH];
    in.get(table);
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
