package dev.thymus.scan.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;

/**
 * Rewrites a text until nothing in it is disguised, then does the same for each text encoded within
 * it. A round is linear, and all rounds of all layers share one budget that is linear in the input.
 */
final class Normaliser {
  private static final int MAX_DEPTH = 5;
  private static final int MAX_ROUNDS = 8;
  private static final int BUDGET_PER_CHARACTER = 12;
  private static final int BASE_BUDGET = 1 << 14;

  /** Marks of one kind this close together are one mark. */
  private static final int MARK_GAP = 8;

  private record Pending(Layer layer, int depth) {}

  private final String original;
  private final Queue<Pending> pending = new ArrayDeque<>(2);
  private final List<Mark> marks = new ArrayList<>();
  private long budget;
  private boolean complete = true;

  Normaliser(String original) {
    this.original = original;
    this.budget = BASE_BUDGET + (long) BUDGET_PER_CHARACTER * original.length();
  }

  Text run() {
    List<Layer> layers = new ArrayList<>(1);
    layers.add(normalise(new Layer(original, List.of(), null), 0));
    for (Pending next = pending.poll(); next != null && budget >= 0; next = pending.poll()) {
      layers.add(normalise(next.layer(), next.depth()));
    }
    if (marks.size() > 1) {
      marks.sort(Comparator.comparingInt(Mark::start));
    }
    return new Text(
        original,
        Collections.unmodifiableList(layers),
        Collections.unmodifiableList(marks),
        complete && budget >= 0);
  }

  void mark(Mark.Kind kind, int start, int end) {
    if (!marks.isEmpty()) {
      Mark last = marks.getLast();
      if (last.kind() == kind && start >= last.start() && start <= last.end() + MARK_GAP) {
        marks.set(marks.size() - 1, new Mark(kind, last.start(), Math.max(end, last.end())));
        return;
      }
    }
    marks.add(new Mark(kind, start, end));
  }

  void queue(String decoded, Mark source, int depth) {
    mark(source.kind(), source.start(), source.end());
    if (depth > MAX_DEPTH) {
      complete = false;
    } else {
      pending.add(new Pending(new Layer(decoded, List.of(), source), depth));
    }
  }

  private Layer normalise(Layer layer, int depth) {
    for (int round = 0; round < MAX_ROUNDS && budget >= 0; round++) {
      budget -= layer.text().length();
      Cues cues = new Cues(layer.text());
      Rewrite rewrite = new Rewrite(layer, this, depth);
      undoDisguises(cues, rewrite);
      if (!rewrite.changed()) {
        Encodings.decode(cues, rewrite);
        Markup.markHidden(rewrite);
        return layer;
      }
      layer = rewrite.result();
    }
    complete = false;
    return layer;
  }

  private static void undoDisguises(Cues cues, Rewrite rewrite) {
    for (int i = 0; i < cues.size(); i++) {
      int at = cues.start(i);
      Cues.Cue cue = cues.cue(i);
      if ((cue == Cues.Cue.SPACED ? at + 1 : at) < rewrite.read()) {
        continue;
      }
      switch (cue) {
        case CHARACTER -> Unicode.rewrite(rewrite, at);
        case PERCENT -> Escapes.percent(rewrite, at);
        case BACKSLASH -> Escapes.backslash(rewrite, at);
        case ENTITY -> Escapes.entity(rewrite, at);
        case LATIN_THEN_FOREIGN, FOREIGN_THEN_LATIN -> Lookalikes.mixedWord(rewrite, at);
        case FOREIGN_WORD -> Lookalikes.wholeWord(rewrite, at + 2);
        case SPACED -> Spacing.close(rewrite, at + 1);
        case HEX_PAIRS, HEX_LITERALS, RUN -> {}
      }
    }
  }
}
