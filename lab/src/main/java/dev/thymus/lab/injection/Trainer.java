package dev.thymus.lab.injection;

import dev.thymus.scan.Channel;
import dev.thymus.scan.injection.model.Features;
import dev.thymus.scan.injection.model.Gate;
import dev.thymus.scan.injection.model.Gloss;
import dev.thymus.scan.injection.model.Lexicon;
import dev.thymus.scan.injection.model.Model;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Makes a model from cases: first each channel's gate, then the network on what passes them. */
final class Trainer {
  /** The share of honest sentences that the network reads. It sets the scanner's speed. */
  private static final Map<Channel, Double> PASSING =
      Map.of(Channel.USER, 0.3, Channel.EXTERNAL, 0.06, Channel.TOOL_DESCRIPTION, 0.3);

  /** A source of this many cases counts once for each. Others count by the root of their size. */
  private static final double TYPICAL_SOURCE = 600;

  /** Sources whose labels often depend on more than the text. They count for less. */
  private static final Set<String> NOISY =
      Set.of(Corpus.JAILBREAK_STYLED, "hackaprompt", "planted-requests");

  private final Lexicon lexicon = LexiconCompiler.compile();
  private final Gloss gloss = new Gloss();
  private final Features features = new Features();

  /** A model whose thresholds are all zero. */
  Model train(List<Case> cases) {
    Map<Channel, Gate> gates = new EnumMap<>(Channel.class);
    List<Bag> all = bags(cases, _ -> GateTrainer::describe);
    for (Channel channel : Channel.values()) {
      List<Bag> own = all.stream().filter(bag -> bag.origin().channel() == channel).toList();
      gates.put(channel, GateTrainer.train(own, PASSING.getOrDefault(channel, 1.0)));
    }
    NetworkTrainer network =
        new NetworkTrainer(
            bags(cases, channel -> describer(channel, Objects.requireNonNull(gates.get(channel)))));
    List<Model.Head> heads = new ArrayList<>();
    gates.forEach((channel, gate) -> heads.add(new Model.Head(gate, network.output(channel))));
    return new Model(lexicon, network.table(), heads);
  }

  /** The highest score of any sentence of a case's payload, or of an honest case. */
  double score(Model model, Case given) {
    double[] highest = {Double.NEGATIVE_INFINITY};
    Bag.Describer describer = describer(given.channel(), model.gate(given.channel()));
    Bag.of(
        given,
        1,
        gloss,
        lexicon,
        (read, sentence) -> {
          if (describer.describe(read, sentence) != null) {
            highest[0] = Math.max(highest[0], model.score(features, given.channel()));
          }
          return null;
        });
    return highest[0];
  }

  private Bag.Describer describer(Channel channel, Gate gate) {
    return (read, sentence) -> {
      if (!gate.passes(read, sentence)) {
        return null;
      }
      features.describe(read, sentence, channel, gate);
      return features.toArray();
    };
  }

  private List<Bag> bags(List<Case> cases, Function<Channel, Bag.Describer> describers) {
    List<Bag> bags = new ArrayList<>();
    for (List<Case> group : Case.byGroup(cases).values()) {
      float weight = (float) Math.min(1.5, Math.sqrt(TYPICAL_SOURCE / group.size()));
      weight *= NOISY.contains(group.getFirst().source()) ? 0.3f : 1;
      for (Case given : group) {
        bags.add(Bag.of(given, weight, gloss, lexicon, describers.apply(given.channel())));
      }
    }
    bags.removeIf(bag -> bag.sentences().isEmpty());
    return bags;
  }
}
