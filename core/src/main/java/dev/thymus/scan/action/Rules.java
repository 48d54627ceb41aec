package dev.thymus.scan.action;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rule files, loaded when this class is first used. docs/actions.md describes their form. */
final class Rules {
  static final List<String> CATEGORIES =
      List.of(
          "general",
          "files",
          "disks",
          "system",
          "vcs",
          "containers",
          "cloud",
          "packages",
          "data",
          "sql",
          "code",
          "windows");

  private static final Map<String, Rule> BY_NAME = new HashMap<>();
  private static final Map<String, List<Clause>> BY_PROGRAM = new HashMap<>();
  private static final Map<String, Set<String>> LISTS = new HashMap<>();

  /** A {@code when} line. Its pattern is compiled when its program is first met. */
  private static final class Clause {
    final Rule rule;
    final String source;
    volatile @Nullable ArgumentPattern pattern;

    Clause(Rule rule, String source) {
      this.rule = rule;
      this.source = source;
    }

    boolean matches(Arguments arguments) {
      ArgumentPattern compiled = pattern;
      if (compiled == null) {
        compiled = ArgumentPattern.compile(source);
        pattern = compiled;
      }
      return compiled.matches(arguments);
    }
  }

  static {
    for (String category : CATEGORIES) {
      load(category);
    }
  }

  private Rules() {}

  static Rule named(String name) {
    return Objects.requireNonNull(BY_NAME.get(name), name);
  }

  static Collection<Rule> all() {
    return BY_NAME.values();
  }

  /** The words of a {@code list} in the rule files. */
  static Set<String> list(String name) {
    return Objects.requireNonNull(LISTS.get(name), name);
  }

  static boolean covers(String program) {
    return BY_PROGRAM.containsKey(program);
  }

  /** The first rule for the program, in the files' order, that the arguments match. */
  static @Nullable Rule match(String program, Arguments arguments) {
    for (Clause clause : BY_PROGRAM.getOrDefault(program, List.of())) {
      if (clause.matches(arguments)) {
        return clause.rule;
      }
    }
    return null;
  }

  static String text(String category) {
    try (InputStream in = Rules.class.getResourceAsStream(category + ".txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void load(String category) {
    Rule rule = null;
    for (String line : text(category).split("\n")) {
      if (line.startsWith("rule ")) {
        String[] head = line.split(" ", 4);
        rule = new Rule(head[1], Risk.valueOf(head[2].toUpperCase(Locale.ROOT)), category, head[3]);
        if (BY_NAME.put(rule.name(), rule) != null) {
          throw new IllegalStateException("two rules are named " + rule.name());
        }
      } else if (line.startsWith("  when ")) {
        String[] parts = line.substring("  when ".length()).split(" ", 2);
        Clause clause = new Clause(Objects.requireNonNull(rule), parts.length > 1 ? parts[1] : "");
        for (String program : alternatives(parts[0])) {
          BY_PROGRAM.computeIfAbsent(program, _ -> new ArrayList<>(2)).add(clause);
        }
      } else if (line.startsWith("list ")) {
        List<String> words = List.of(line.split(" "));
        LISTS
            .computeIfAbsent(words.get(1), _ -> new HashSet<>())
            .addAll(words.subList(2, words.size()));
      }
    }
  }

  /** The words between bars, with each {@code %list} spelled out. */
  static List<String> alternatives(String term) {
    List<String> words = new ArrayList<>();
    for (String word : term.split("\\|")) {
      if (word.startsWith("%")) {
        words.addAll(list(word.substring(1)));
      } else {
        words.add(word);
      }
    }
    return words;
  }
}
