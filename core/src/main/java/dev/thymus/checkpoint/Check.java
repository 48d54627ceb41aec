package dev.thymus.checkpoint;

import dev.thymus.verdict.Ruling;

/** What is left of a stage once the text has been read: a quick step that may look at state. */
@FunctionalInterface
interface Check {
  void apply(Snapshot state, Judgement judgement);

  /** A ruling that the text alone has settled. */
  record Settled(Ruling ruling) implements Check {
    @Override
    public void apply(Snapshot state, Judgement judgement) {
      judgement.rulings.add(ruling);
    }
  }
}
