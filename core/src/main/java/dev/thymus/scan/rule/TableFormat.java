package dev.thymus.scan.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A compiled rule set as bytes: arrays, each after its length, that load by bulk copies. */
final class TableFormat {
  private static final int MAX_BYTES = 1 << 25;

  private TableFormat() {}

  static byte[] write(RuleSet set) {
    ByteBuffer out = ByteBuffer.allocate(MAX_BYTES);
    out.putInt(set.rules().size());
    for (Rule rule : set.rules()) {
      List<String> fields = new ArrayList<>(List.of(rule.id(), rule.category(), rule.reason()));
      fields.addAll(rule.tags());
      putBytes(out, String.join("\n", fields).getBytes(UTF_8));
    }
    List<Dfa> automata =
        Arrays.stream(set.patterns)
            .flatMap(pattern -> Arrays.stream(pattern.steps()))
            .map(Step::dfa)
            .distinct()
            .toList();
    out.putInt(automata.size());
    for (Dfa dfa : automata) {
      putInts(out, dfa.code());
      out.put((byte) (dfa.folds() ? 1 : 0));
    }
    out.putInt(set.patterns.length);
    for (RuleSet.Pattern pattern : set.patterns) {
      out.putInt(pattern.rule()).putInt(pattern.steps().length);
      for (Step step : pattern.steps()) {
        out.put((byte) Arrays.asList(Step.Kind.values()).indexOf(step.kind()));
        out.putInt(automata.indexOf(step.dfa()));
      }
    }
    Triggers triggers = set.triggers;
    putBytes(out, triggers.symbols());
    out.putInt(triggers.shift()).putInt(triggers.next().length);
    for (char state : triggers.next()) {
      out.putChar(state);
    }
    out.putInt(triggers.firstHit()).putInt(triggers.outputs().length);
    for (int[] output : triggers.outputs()) {
      putInts(out, output);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  static RuleSet read(ByteBuffer in) {
    Rule[] rules = new Rule[in.getInt()];
    for (int i = 0; i < rules.length; i++) {
      String[] fields = new String(bytes(in), UTF_8).split("\n");
      List<String> tags = List.of(Arrays.copyOfRange(fields, 3, fields.length));
      rules[i] = new Rule(i, fields[0], fields[1], fields[2], tags);
    }
    Dfa[] automata = new Dfa[in.getInt()];
    for (int i = 0; i < automata.length; i++) {
      automata[i] = new Dfa(ints(in), in.get() != 0);
    }
    Step.Kind[] kinds = Step.Kind.values();
    RuleSet.Pattern[] patterns = new RuleSet.Pattern[in.getInt()];
    for (int i = 0; i < patterns.length; i++) {
      patterns[i] = new RuleSet.Pattern(in.getInt(), new Step[in.getInt()]);
      for (int step = 0; step < patterns[i].steps().length; step++) {
        patterns[i].steps()[step] = new Step(kinds[in.get()], automata[in.getInt()]);
      }
    }
    byte[] symbols = bytes(in);
    int shift = in.getInt();
    char[] next = new char[in.getInt()];
    in.asCharBuffer().get(next);
    int firstHit = in.position(in.position() + Character.BYTES * next.length).getInt();
    int[][] outputs = new int[in.getInt()][];
    for (int i = 0; i < outputs.length; i++) {
      outputs[i] = ints(in);
    }
    return new RuleSet(
        List.of(rules), patterns, new Triggers(symbols, shift, next, firstHit, outputs));
  }

  private static void putBytes(ByteBuffer out, byte[] bytes) {
    out.putInt(bytes.length).put(bytes);
  }

  private static void putInts(ByteBuffer out, int[] ints) {
    out.putInt(ints.length);
    for (int n : ints) {
      out.putInt(n);
    }
  }

  private static byte[] bytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private static int[] ints(ByteBuffer in) {
    int[] ints = new int[in.getInt()];
    in.asIntBuffer().get(ints);
    in.position(in.position() + Integer.BYTES * ints.length);
    return ints;
  }
}
