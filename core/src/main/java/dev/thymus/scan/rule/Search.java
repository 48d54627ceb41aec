package dev.thymus.scan.rule;

import dev.thymus.scan.text.Characters;
import dev.thymus.scan.text.Layer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One search: finds the triggers, and tries the steps of their patterns at each. */
final class Search {
  /** Characters that the automata may read, for each one of the text and whatever its length. */
  private static final int BUDGET_PER_CHARACTER = 48;

  private static final int BASE_BUDGET = 1 << 18;

  /** Triggers are found a block at a time, so that the states stay in the processor's cache. */
  private static final int BLOCK = 1 << 12;

  private final RuleSet set;
  private final char[] states;
  private final List<Match> matches = new ArrayList<>();
  private long budget;
  private String text = "";

  /** For each rule, where its last match in this layer ended. Empty until there is one. */
  private int[] matchedTo = {};

  /** A stack of the places where the steps being tried could end. */
  private int[] ends = {};

  private int endCount;
  private int spanStart;
  private int spanEnd;

  Search(RuleSet set, int length) {
    this.set = set;
    this.states = new char[Math.clamp(length, 1, BLOCK)];
    this.budget = BASE_BUDGET + (long) BUDGET_PER_CHARACTER * length;
  }

  List<Match> matches() {
    return matches;
  }

  boolean withinBudget() {
    return budget >= 0;
  }

  void run(Layer layer) {
    text = layer.text();
    Arrays.fill(matchedTo, 0);
    Triggers triggers = set.triggers;
    for (int from = 0; from < text.length() && budget >= 0; from += states.length) {
      int length = Math.min(states.length, text.length() - from);
      triggers.run(text, from, from + length, from == 0 ? 0 : states[states.length - 1], states);
      for (int i = triggers.nextHit(states, 0, length);
          i < length && budget >= 0;
          i = triggers.nextHit(states, i + 1, length)) {
        int end = from + i + 1;
        int[] outputs = triggers.outputs()[states[i] - triggers.firstHit()];
        for (int output = 0, start = end; output < outputs.length; output += 2) {
          if (output == 0 || outputs[output + 1] != outputs[output - 1]) {
            start = triggers.back(text, end, outputs[output + 1], 0);
          }
          attempt(layer, set.patterns[outputs[output]], start);
        }
      }
    }
  }

  private void attempt(Layer layer, RuleSet.Pattern pattern, int start) {
    if (matchedTo.length > 0 && start < matchedTo[pattern.rule()]) {
      return;
    }
    spanStart = start;
    spanEnd = -1;
    endCount = 0;
    int end = follow(pattern.steps(), 0, start);
    if (end >= 0) {
      if (matchedTo.length == 0) {
        matchedTo = new int[set.rules().size()];
      }
      matchedTo[pattern.rule()] = end;
      matches.add(
          new Match(
              set.rules().get(pattern.rule()), layer, spanStart, spanEnd < 0 ? end : spanEnd));
    }
  }

  /** Where the steps from this one on end, or -1 if they do not match here. */
  private int follow(Step[] steps, int index, int at) {
    for (; index < steps.length; index++) {
      Step step = steps[index];
      if (step.kind() == Step.Kind.READ || step.kind() == Step.Kind.GAP) {
        return read(steps, index, at);
      }
      if (!holds(step, at)) {
        return -1;
      }
    }
    return at;
  }

  private int read(Step[] steps, int index, int from) {
    boolean gap = steps[index].kind() == Step.Kind.GAP;
    if (--budget < 0 || (gap && !Characters.atWordEdge(text, from))) {
      return -1;
    }
    Dfa dfa = steps[index].dfa();
    int base = endCount;
    int at = from;
    for (int state = Dfa.START; state != Dfa.DEAD; state = dfa.next(state, text.charAt(at++))) {
      if (dfa.accepts(state) && (!gap || Characters.atWordEdge(text, at))) {
        if (endCount == ends.length) {
          ends = Arrays.copyOf(ends, endCount * 2 + 16);
        }
        ends[endCount++] = at;
      }
      if (at == text.length()) {
        break;
      }
    }
    budget -= at - from;
    int count = endCount - base;
    int end = -1;
    for (int i = 0; i < count && end < 0; i++) {
      end = follow(steps, index + 1, ends[base + (gap ? i : count - 1 - i)]);
    }
    endCount = base;
    return end;
  }

  private boolean holds(Step step, int at) {
    return switch (step.kind()) {
      case WORD_EDGE -> Characters.atWordEdge(text, at);
      case LINE_START -> onlyBlanks(at - 1, -1);
      case LINE_END -> onlyBlanks(at, 1);
      case AHEAD -> reach(step.dfa(), at, 1) >= 0;
      case NOT_AHEAD -> reach(step.dfa(), at, 1) < 0;
      case BEHIND -> reach(step.dfa(), at, -1) >= 0;
      case NOT_BEHIND -> reach(step.dfa(), at, -1) < 0;
      case HEAD -> {
        spanStart = reach(step.dfa(), at, -1);
        yield spanStart >= 0 && Characters.atWordEdge(text, spanStart);
      }
      case SPAN_START -> {
        spanStart = at;
        yield true;
      }
      case SPAN_END -> {
        spanEnd = at;
        yield true;
      }
      case READ, GAP -> throw new IllegalStateException("Not an assertion: " + step.kind());
    };
  }

  /** The farthest position in a direction at which the automaton accepts, or -1. */
  private int reach(Dfa dfa, int at, int direction) {
    int farthest = -1;
    int edge = direction > 0 ? text.length() : 0;
    for (int state = Dfa.START; state != Dfa.DEAD; at += direction, budget--) {
      farthest = dfa.accepts(state) ? at : farthest;
      state = at == edge ? Dfa.DEAD : dfa.next(state, text.charAt(direction > 0 ? at : at - 1));
    }
    return farthest;
  }

  /** Whether nothing but blanks stands between a character and the edge of its line. */
  private boolean onlyBlanks(int at, int direction) {
    for (; at >= 0 && at < text.length() && text.charAt(at) != '\n'; at += direction, budget--) {
      if (text.charAt(at) > ' ') {
        return false;
      }
    }
    return true;
  }
}
