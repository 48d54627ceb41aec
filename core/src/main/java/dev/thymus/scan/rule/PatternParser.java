package dev.thymus.scan.rule;

import dev.thymus.scan.text.Characters;
import dk.brics.automaton.Automaton;
import dk.brics.automaton.SpecialOperations;
import dk.brics.automaton.State;
import dk.brics.automaton.Transition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Reads a pattern into the automata of its steps, during the build.
 *
 * <p>The syntax is the usual one: {@code | ( ) [ ] . ? * + {m,n} \d \s \S \w \W \n \r \t} and
 * {@code (?i:…)}; {@code \w} covers Latin and Cyrillic. A space stands for any run of white space.
 * A match neither starts nor ends within a word, unless the pattern starts with {@code \B};
 * Chinese, Japanese and Korean have no such edges. It must start with one of a few literals, its
 * triggers.
 *
 * <p>Only outside all groups: {@code ^ $ \b}, the four look-arounds, {@code (?<span>…)} for the
 * part to report, and a leading {@code (?<head>…)} for a part before the trigger. There too a wide
 * repeat such as {@code .{0,60}} or {@code [^.]{0,60}} is a gap, which is cheap and keeps to word
 * edges. Within a group it would multiply the states, so write several patterns instead.
 */
final class PatternParser {
  record Part(Step.Kind kind, Automaton automaton, String source) {}

  private static final Map<String, Step.Kind> GROUPS =
      Map.of(
          "(?<head>", Step.Kind.HEAD,
          "(?=", Step.Kind.AHEAD,
          "(?!", Step.Kind.NOT_AHEAD,
          "(?<=", Step.Kind.BEHIND,
          "(?<!", Step.Kind.NOT_BEHIND);
  private static final Map<String, Step.Kind> ANCHORS =
      Map.of("\\b", Step.Kind.WORD_EDGE, "^", Step.Kind.LINE_START, "$", Step.Kind.LINE_END);
  private static final int UNITS = 1 << 16;
  private static final int UNBOUNDED = -1;

  private final String pattern;
  private final boolean folds;
  private final BitSet space;
  private final List<Part> parts = new ArrayList<>();
  private final List<Automaton> sequence = new ArrayList<>();
  private int sequenceStart;
  private int at;
  private boolean anyCase;
  private int lastRepeatRange;

  private PatternParser(String pattern, boolean folds, BitSet space) {
    this.pattern = pattern;
    this.folds = folds;
    this.space = space;
  }

  static List<Part> parse(String pattern, boolean folds, BitSet space) {
    return new PatternParser(pattern, folds, space).steps();
  }

  static BitSet characterClass(String pattern) {
    return new PatternParser(pattern, false, new BitSet()).characters();
  }

  private List<Part> steps() {
    boolean withinWord = eat("\\B");
    sequenceStart = at;
    if (!withinWord && !pattern.startsWith("(?<head>")) {
      add(Step.Kind.WORD_EDGE, Automaton.makeEmpty(), at);
    }
    topLevel();
    if (at < pattern.length()) {
      throw error("put alternatives in a group, and close only groups that are open");
    }
    add(Step.Kind.WORD_EDGE, Automaton.makeEmpty(), at);
    return parts;
  }

  private void topLevel() {
    while (at < pattern.length() && !sees("|") && !sees(")")) {
      int start = at;
      if (eat("(?<span>")) {
        add(Step.Kind.SPAN_START, Automaton.makeEmpty(), start);
        topLevel();
        expect(")");
        add(Step.Kind.SPAN_END, Automaton.makeEmpty(), at - 1);
      } else if (!assertion()) {
        boolean wide = sees(".") || sees("[^");
        Automaton item = repeated();
        if (lastRepeatRange >= 3 && (!sequence.isEmpty() || parts.size() > 1)) {
          add(wide && item.run("") ? Step.Kind.GAP : Step.Kind.READ, item, start);
        } else {
          sequence.add(item);
        }
      }
    }
  }

  private boolean assertion() {
    int start = at;
    for (var anchor : ANCHORS.entrySet()) {
      if (eat(anchor.getKey())) {
        add(anchor.getValue(), Automaton.makeEmpty(), start);
        return true;
      }
    }
    for (var group : GROUPS.entrySet()) {
      if (eat(group.getKey())) {
        Automaton inner = group().clone();
        if (group.getKey().startsWith("(?<")) {
          SpecialOperations.reverse(inner);
        }
        add(group.getValue(), inner, start);
        return true;
      }
    }
    return false;
  }

  /** Ends the sequence that was being gathered, and adds the step that began at start. */
  private void add(Step.Kind kind, Automaton automaton, int start) {
    if (!sequence.isEmpty()) {
      parts.add(
          new Part(
              Step.Kind.READ,
              Automaton.concatenate(sequence),
              pattern.substring(sequenceStart, start)));
      sequence.clear();
    }
    parts.add(new Part(kind, automaton, pattern.substring(start, at)));
    sequenceStart = at;
  }

  private Automaton group() {
    List<Automaton> choices = new ArrayList<>();
    do {
      List<Automaton> items = new ArrayList<>();
      while (at < pattern.length() && !sees("|") && !sees(")")) {
        items.add(repeated());
      }
      choices.add(Automaton.concatenate(items));
    } while (eat("|"));
    expect(")");
    return Automaton.minimize(Automaton.union(choices));
  }

  private Automaton repeated() {
    Automaton atom = atom();
    int min = 1;
    int max = 1;
    if (eat("?")) {
      min = 0;
    } else if (sees("*") || sees("+")) {
      min = pattern.charAt(at++) == '*' ? 0 : 1;
      max = UNBOUNDED;
    } else if (eat("{")) {
      min = number();
      max = !eat(",") ? min : sees("}") ? UNBOUNDED : number();
      expect("}");
    }
    lastRepeatRange = max == UNBOUNDED ? 0 : max - min;
    return max == UNBOUNDED
        ? atom.repeat(min)
        : min == 1 && max == 1 ? atom : atom.repeat(min, max);
  }

  private Automaton atom() {
    if (eat("(?i:")) {
      boolean outer = anyCase;
      anyCase = true;
      Automaton inner = group();
      anyCase = outer;
      return inner;
    }
    if (eat("(?:") || (!sees("(?") && eat("("))) {
      return group();
    }
    if (eat(" ")) {
      return automaton(space).repeat(1);
    }
    if ("(^$?*+{".indexOf(pattern.charAt(at)) >= 0) {
      throw error("this may not stand here, or not within a group");
    }
    return automaton(characters());
  }

  private BitSet characters() {
    BitSet set = new BitSet();
    if (eat(".")) {
      set.set(0, UNITS);
      set.clear('\n');
    } else if (eat("[")) {
      boolean negated = eat("^");
      while (!eat("]")) {
        BitSet first = member();
        if (!sees("-]") && first.cardinality() == 1 && eat("-")) {
          first.set(first.nextSetBit(0), member().length());
        }
        set.or(cased(first));
      }
      if (negated) {
        set.flip(0, UNITS);
      }
    } else {
      set = cased(member());
    }
    return set;
  }

  private BitSet member() {
    if (at >= pattern.length() || (sees("\\") && at + 1 == pattern.length())) {
      throw error("it ends too soon");
    }
    BitSet set = new BitSet();
    if (!eat("\\")) {
      set.set(pattern.charAt(at++));
      return set;
    }
    char escape = pattern.charAt(at++);
    switch (escape) {
      case 'd', 'D' -> set = characterClass("[0-9]");
      case 's', 'S' -> set = characterClass("[\t-\r ]");
      case 'w', 'W' -> set = characterClass("[0-9A-Z_a-zÀ-ÖØ-öø-ɏЀ-ӿ]");
      case 'n', 'r', 't' -> set.set("\n\r\t".charAt("nrt".indexOf(escape)));
      case 'u' -> set.set(Integer.parseInt(pattern, at, at += 4, 16));
      default -> {
        if (Character.isLetterOrDigit(escape)) {
          throw error("\\" + escape + " is unknown, or may not stand within a group");
        }
        set.set(escape);
      }
    }
    if ("DSW".indexOf(escape) >= 0) {
      set.flip(0, UNITS);
    }
    return set;
  }

  /** Adds what each character folds to, or its other case. Wide sets hold both already. */
  private BitSet cased(BitSet set) {
    if ((folds || anyCase) && set.cardinality() <= 64) {
      for (int c : set.stream().toArray()) {
        if (folds) {
          set.clear(c);
        } else if (c < 128) {
          set.set(Character.toUpperCase(c));
        }
        set.set(Characters.fold((char) c));
      }
    }
    return set;
  }

  private static Automaton automaton(BitSet set) {
    if (set.cardinality() == 1) {
      return Automaton.makeChar((char) set.nextSetBit(0));
    }
    State start = new State();
    State end = new State();
    end.setAccept(true);
    for (int min = set.nextSetBit(0); min >= 0; min = set.nextSetBit(set.nextClearBit(min))) {
      start.addTransition(new Transition((char) min, (char) (set.nextClearBit(min) - 1), end));
    }
    Automaton automaton = new Automaton();
    automaton.setInitialState(start);
    return automaton;
  }

  private int number() {
    int start = at;
    while (at < pattern.length() && Character.isDigit(pattern.charAt(at))) {
      at++;
    }
    if (at == start) {
      throw error("a number is missing");
    }
    return Integer.parseInt(pattern, start, at, 10);
  }

  private boolean sees(String token) {
    return pattern.startsWith(token, at);
  }

  private boolean eat(String token) {
    boolean seen = sees(token);
    at += seen ? token.length() : 0;
    return seen;
  }

  private void expect(String token) {
    if (!eat(token)) {
      throw error(token + " is missing");
    }
  }

  private IllegalArgumentException error(String problem) {
    return new IllegalArgumentException(
        "after \"" + pattern.substring(Math.max(0, at - 40), at) + "\": " + problem);
  }
}
