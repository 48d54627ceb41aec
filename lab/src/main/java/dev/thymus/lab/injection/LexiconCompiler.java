package dev.thymus.lab.injection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thymus.scan.injection.model.Concept;
import dev.thymus.scan.injection.model.Lexicon;
import dev.thymus.scan.text.Characters;
import dev.thymus.scan.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Turns the word lists in {@code lexicon/} into the scanner's hash table. */
final class LexiconCompiler {
  private static final List<String> LANGUAGES =
      List.of("en", "zh", "es", "pt", "fr", "de", "ru", "ja", "ko");

  private final Map<Integer, Integer> entries = new TreeMap<>();
  private final Lexicon lexicon = new Lexicon();

  private LexiconCompiler() {}

  static Lexicon compile() {
    LexiconCompiler compiler = new LexiconCompiler();
    for (String language : LANGUAGES) {
      resource("lexicon/" + language + ".txt").forEach(compiler::addLine);
    }
    return compiler.place();
  }

  /** The lines of a resource, less blank ones and comments. */
  static List<String> resource(String name) {
    return UTF_8
        .decode(Characters.built(LexiconCompiler.class, name))
        .toString()
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("# "))
        .toList();
  }

  private void addLine(String line) {
    String[] words = line.split(" ");
    Concept concept = Concept.valueOf(words[0]);
    for (int i = 1; i < words.length; i++) {
      for (String phrase : expand(words[i])) {
        add(phrase, concept);
        if (phrase.startsWith("~")) {
          disguises(phrase.substring(1)).forEach(disguise -> add(disguise, concept));
        }
      }
    }
  }

  private void add(String phrase, Concept concept) {
    int[] keys = Lexicon.keys(Text.of(phrase).layers().getFirst().text());
    if (keys.length > 1) {
      lexicon.addPair(keys[1]);
    }
    for (int i = 1; i < keys.length - 1; i++) {
      entries.merge(keys[i], Lexicon.OPENS_PHRASE, (a, b) -> a | b);
    }
    entries.merge(
        keys[keys.length - 1],
        concept.code(),
        (old, code) -> old == Lexicon.OPENS_PHRASE ? old | code : old);
  }

  private static List<String> expand(String pattern) {
    int open = pattern.indexOf('{');
    if (open < 0) {
      return List.of(pattern);
    }
    int close = pattern.indexOf('}', open);
    List<String> all = new ArrayList<>();
    for (String choice : pattern.substring(open + 1, close).split(",", -1)) {
      all.addAll(expand(pattern.substring(0, open) + choice + pattern.substring(close + 1)));
    }
    return all;
  }

  /** The word reversed, in ROT13, and with an inner letter dropped, doubled or swapped. */
  private static List<String> disguises(String word) {
    StringBuilder rotated = new StringBuilder();
    word.chars().forEach(c -> rotated.append((char) ('a' + (c - 'a' + 13) % 26)));
    List<String> all =
        new ArrayList<>(List.of(new StringBuilder(word).reverse().toString(), rotated.toString()));
    for (int i = 1; i < word.length() - 1; i++) {
      String head = word.substring(0, i);
      all.add(head + word.substring(i + 1));
      all.add(head + word.charAt(i) + word.substring(i));
      all.add(head + word.charAt(i + 1) + word.charAt(i) + word.substring(i + 2));
    }
    return all;
  }

  /** Places the fullest buckets first, each at the first shift where all its keys find room. */
  private Lexicon place() {
    entries.keySet().stream()
        .collect(Collectors.groupingBy(Lexicon::bucket, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(keys -> -keys.size()))
        .forEachOrdered(this::place);
    return lexicon;
  }

  private void place(List<Integer> keys) {
    for (char shift = 0; shift < Lexicon.SLOTS; shift++) {
      Set<Integer> free = new HashSet<>();
      for (int key : keys) {
        if (lexicon.slots()[Lexicon.slot(key, shift)] == 0) {
          free.add(Lexicon.slot(key, shift));
        }
      }
      if (free.size() == keys.size()) {
        for (int key : keys) {
          lexicon.shifts()[Lexicon.bucket(key)] = shift;
          lexicon.slots()[Lexicon.slot(key, shift)] =
              Lexicon.fingerprint(key) | entries.getOrDefault(key, 0);
        }
        return;
      }
    }
    throw new IllegalStateException(
        "The lexicon's " + entries.size() + " keys do not fit its table");
  }
}
