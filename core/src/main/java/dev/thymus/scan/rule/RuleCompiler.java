package dev.thymus.scan.rule;

import dev.thymus.scan.text.CharacterTables;
import dk.brics.automaton.Automaton;
import dk.brics.automaton.State;
import dk.brics.automaton.Transition;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The build step that writes {@code name.table} beside each {@code name.rules}. */
public final class RuleCompiler {
  private static final int MAX_STATES = 20_000;

  private final Map<String, Dfa> automata = new HashMap<>();

  private RuleCompiler() {}

  /** Takes the folder of compiled classes, which must be on the class path. */
  public static void main(String[] args) throws IOException {
    Path classes = Path.of(args[0]);
    CharacterTables.write(classes);
    List<Path> files;
    try (Stream<Path> all = Files.walk(classes)) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    for (Path file : files) {
      if (file.toString().endsWith(".rules")) {
        String resource = "/" + classes.relativize(file).toString().replace('\\', '/');
        Path table = Path.of(file.toString().replaceFirst("rules$", "table"));
        String source = RuleFile.source(RuleCompiler.class, resource);
        // The stamp stays out of the jar, and spares the build tables that would not change.
        Path stamp = classes.resolveSibling(file.getFileName() + "." + checksum(source, files));
        if (!Files.exists(table) || !Files.exists(stamp) || isNewer(table, stamp)) {
          Files.write(table, TableFormat.write(compile(RuleFile.parse(source))));
          Files.writeString(stamp, resource);
        }
      }
    }
  }

  private static boolean isNewer(Path file, Path other) throws IOException {
    return Files.getLastModifiedTime(file).compareTo(Files.getLastModifiedTime(other)) > 0;
  }

  /** Covers the rules and the code that compiles them. */
  private static long checksum(String source, List<Path> files) throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(source.getBytes(StandardCharsets.UTF_8));
    for (Path file : files) {
      Path folder = file.resolveSibling("");
      if (folder.endsWith("scan/rule") || folder.endsWith("scan/text")) {
        checksum.update(Files.readAllBytes(file));
      }
    }
    return checksum.getValue();
  }

  static RuleSet compile(RuleFile file) {
    RuleCompiler compiler = new RuleCompiler();
    BitSet space = PatternParser.characterClass(file.space());
    TriggerCompiler triggers = new TriggerCompiler(space);
    List<Rule> rules = new ArrayList<>();
    List<RuleSet.Pattern> patterns = new ArrayList<>();
    for (RuleFile.Entry entry : file.entries()) {
      for (String pattern : entry.patterns()) {
        try {
          List<PatternParser.Part> parts = PatternParser.parse(pattern, !entry.exact(), space);
          triggers.add(patterns.size(), opening(parts));
          Step[] steps =
              parts.stream().map(part -> compiler.step(part, !entry.exact())).toArray(Step[]::new);
          patterns.add(new RuleSet.Pattern(rules.size(), steps));
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              "A pattern of " + entry.rule().id() + " is invalid: " + e.getMessage(), e);
        }
      }
      rules.add(entry.rule());
    }
    return new RuleSet(rules, patterns.toArray(RuleSet.Pattern[]::new), triggers.build());
  }

  /** What the pattern reads before its first gap. It need not be deterministic. */
  private static Automaton opening(List<PatternParser.Part> parts) {
    return Automaton.concatenate(
        parts.stream()
            .takeWhile(part -> part.kind() != Step.Kind.GAP)
            .filter(part -> part.kind() == Step.Kind.READ)
            .limit(3)
            .map(PatternParser.Part::automaton)
            .toList());
  }

  private Step step(PatternParser.Part part, boolean folds) {
    return new Step(
        part.kind(),
        automata.computeIfAbsent(
            folds + " " + part.kind() + " " + part.source(),
            _ -> new Dfa(flatten(Automaton.minimize(part.automaton())), folds)));
  }

  private static int[] flatten(Automaton automaton) {
    List<State> states = new ArrayList<>(List.of(automaton.getInitialState()));
    Map<State, Integer> offsets = new HashMap<>(Map.of(states.getFirst(), Dfa.START));
    int size = 1 + 2 * states.getFirst().getTransitions().size();
    List<Integer> code = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      List<Transition> edges = states.get(i).getSortedTransitions(false);
      code.add(edges.size() << 1 | (states.get(i).isAccept() ? 1 : 0));
      for (Transition edge : edges) {
        if (offsets.putIfAbsent(edge.getDest(), size) == null) {
          states.add(edge.getDest());
          size += 1 + 2 * edge.getDest().getTransitions().size();
        }
        code.add(edge.getMin() << 16 | edge.getMax());
        code.add(offsets.get(edge.getDest()));
      }
    }
    if (states.size() > MAX_STATES) {
      throw new IllegalArgumentException("it has too many states; move its gaps out of groups");
    }
    return code.stream().mapToInt(n -> n).toArray();
  }
}
