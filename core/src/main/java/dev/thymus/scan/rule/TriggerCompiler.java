package dev.thymus.scan.rule;

import dev.thymus.scan.text.Characters;
import dk.brics.automaton.Automaton;
import dk.brics.automaton.State;
import dk.brics.automaton.Transition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;

/** Works out which literals each pattern can start with, and builds their {@link Triggers}. */
final class TriggerCompiler {
  private static final int MAX_SYMBOLS = 128;

  /** A trigger grows while it has at most this many ways to go on; a short one tries harder. */
  private static final int MAX_BRANCHES = 6;

  private static final int MAX_BRANCHES_WHEN_SHORT = 24;
  private static final int SHORT = 4;

  /** A letter weighs two, a digit or a space one, and an ideograph six. */
  private static final int ENOUGH_WEIGHT = 14;

  private static final class Node {
    final Map<Integer, Node> children = new TreeMap<>();
    final Set<List<Integer>> outputs = new LinkedHashSet<>();
    Node[] row = {};
    int number;
  }

  private final BitSet space;
  private final Map<Character, Integer> symbols = new HashMap<>(Map.of(' ', Triggers.SPACE));
  private final Node root = new Node();
  private int symbolCount = Triggers.SPACE + 1;
  private int rareCharacters;

  TriggerCompiler(BitSet space) {
    this.space = space;
  }

  void add(int pattern, Automaton start) {
    extend(pattern, "", 0, Set.of(start.getInitialState()));
  }

  private void extend(int pattern, String trigger, int weight, Set<State> states) {
    Map<Character, Set<State>> branches = branches(states);
    if (trigger.endsWith(" ")) {
      // The table reads a run of white space as one symbol.
      Set<State> all = new LinkedHashSet<>(states);
      while (all.addAll(branches.getOrDefault(' ', Set.of()))) {
        branches = branches(all);
      }
      branches.remove(' ');
      states = all;
    }
    int most = trigger.length() < SHORT ? MAX_BRANCHES_WHEN_SHORT : MAX_BRANCHES;
    boolean ends = states.stream().anyMatch(State::isAccept) || branches.containsKey('\0');
    if (ends
        || (!trigger.isEmpty() && branches.size() > most)
        || weight >= ENOUGH_WEIGHT
        || trigger.length() == Triggers.MAX_LENGTH) {
      insert(pattern, trigger.stripTrailing());
      return;
    }
    branches.forEach(
        (c, next) ->
            extend(
                pattern,
                trigger + c,
                weight + (c >= 0x2e80 ? 6 : c == '0' || c == ' ' ? 1 : 2),
                next));
  }

  /** Where each character leads. The key 0 stands for a range too wide to list. */
  private Map<Character, Set<State>> branches(Set<State> states) {
    Map<Character, Set<State>> branches = new TreeMap<>();
    for (State state : states) {
      for (Transition edge : state.getTransitions()) {
        boolean wide = edge.getMax() - edge.getMin() > 64;
        for (int c = edge.getMin(); c <= (wide ? edge.getMin() : edge.getMax()); c++) {
          branches
              .computeIfAbsent(wide ? '\0' : canonical((char) c), _ -> new LinkedHashSet<>())
              .add(edge.getDest());
        }
      }
    }
    return branches;
  }

  private char canonical(char c) {
    return space.get(c) ? ' ' : c >= '0' && c <= '9' ? '0' : Characters.fold(c);
  }

  private void insert(int pattern, String trigger) {
    if (trigger.isEmpty() || trigger.charAt(0) == ' ') {
      throw new IllegalArgumentException(
          "it must start with a literal, not a space or a wide class");
    }
    Node node = root;
    for (int i = 0; i < trigger.length(); i++) {
      node = node.children.computeIfAbsent(symbol(trigger.charAt(i)), _ -> new Node());
    }
    node.outputs.add(List.of(pattern, trigger.length()));
  }

  /** ASCII takes the lower half of the symbols, and all other characters share the upper. */
  private int symbol(char c) {
    int half = MAX_SYMBOLS / 2;
    return symbols.computeIfAbsent(
        c, _ -> c < 128 ? Math.min(symbolCount++, half - 1) : half + rareCharacters++ % half);
  }

  Triggers build() {
    int width = rareCharacters > 0 ? MAX_SYMBOLS : MAX_SYMBOLS / 2;
    List<Node> nodes = link(width);
    if (nodes.size() > Character.MAX_VALUE) {
      throw new IllegalArgumentException("The patterns start in too many ways");
    }
    nodes.sort(Comparator.comparing(node -> !node.outputs.isEmpty()));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).number = i;
    }
    char[] next = new char[nodes.size() * width];
    List<int[]> outputs = new ArrayList<>();
    for (Node node : nodes) {
      for (int symbol = 0; symbol < width; symbol++) {
        next[node.number * width + symbol] = (char) node.row[symbol].number;
      }
      if (!node.outputs.isEmpty()) {
        outputs.add(node.outputs.stream().flatMap(List::stream).mapToInt(n -> n).toArray());
      }
    }
    byte[] table = new byte[1 << 16];
    for (int c = 0; c < table.length; c++) {
      table[c] = symbols.getOrDefault(canonical((char) c), 0).byteValue();
    }
    return new Triggers(
        table,
        Integer.numberOfTrailingZeros(width),
        next,
        nodes.size() - outputs.size(),
        outputs.toArray(int[][]::new));
  }

  /** Fills each row from that of the node's longest proper suffix, shallowest nodes first. */
  private List<Node> link(int width) {
    record Visit(Node node, Node suffix, int symbol) {}
    root.row = new Node[width];
    Arrays.fill(root.row, root);
    List<Node> nodes = new ArrayList<>();
    Queue<Visit> queue = new ArrayDeque<>(List.of(new Visit(root, root, 0)));
    for (Visit visit = queue.poll(); visit != null; visit = queue.poll()) {
      Node node = visit.node();
      Node[] row = visit.suffix().row.clone();
      for (var child : node.children.entrySet()) {
        queue.add(new Visit(child.getValue(), row[child.getKey()], child.getKey()));
        row[child.getKey()] = child.getValue();
      }
      if (visit.symbol() == Triggers.SPACE) {
        row[Triggers.SPACE] = node;
      }
      node.row = row;
      node.outputs.addAll(List.copyOf(visit.suffix().outputs));
      nodes.add(node);
    }
    return nodes;
  }
}
