package dev.thymus.scan.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that each variable may have at a point in a script. */
final class Variables {
  static final int MAX_VALUES = 32;

  /** The positional parameters, as an array. */
  static final String ARGUMENTS = "@";

  /** The working directory. No script can assign to this name, as it could to PWD. */
  static final String DIRECTORY = "working directory";

  /** One value: a single word, or an array's items. */
  record Value(List<Word> items) {
    static Value of(Word word) {
      return new Value(List.of(word));
    }

    static Value unknown(String name) {
      return of(Word.unknown("${" + name + "}"));
    }
  }

  private record Change(String name, @Nullable List<Value> before) {}

  private final Map<String, List<Value>> values = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();
  private final Budget budget;
  private final boolean followsValues;

  Variables(Budget budget, boolean followsValues) {
    this.followsValues = followsValues;
    this.budget = budget;
  }

  List<Value> get(String name) {
    List<Value> known = values.get(name);
    return known == null ? inherited(name) : known;
  }

  boolean isAssigned(String name) {
    return values.containsKey(name);
  }

  void set(String name, List<Value> possible) {
    List<Value> kept = possible;
    if (possible.size() > 1) {
      for (Value value : possible) {
        budget.spend(value.items().size());
      }
      kept = List.copyOf(new LinkedHashSet<>(possible));
    }
    if (!followsValues || kept.isEmpty() || kept.size() > MAX_VALUES) {
      kept = List.of(Value.unknown(name));
    }
    changes.add(new Change(name, values.put(name, kept)));
  }

  void forget(String name) {
    set(name, List.of());
  }

  /** Lets a variable also have a value that cannot be told. */
  void widen(String name) {
    merge(name, List.of(Value.unknown(name)));
  }

  int mark() {
    return changes.size();
  }

  /** Undoes what was set since the mark, and gives the values that were undone. */
  Map<String, List<Value>> undo(int mark) {
    if (changes.size() == mark) {
      return Map.of();
    }
    Map<String, List<Value>> undone = new HashMap<>();
    while (changes.size() > mark) {
      Change change = changes.removeLast();
      undone.putIfAbsent(change.name(), get(change.name()));
      values.compute(change.name(), (_, _) -> change.before());
    }
    return undone;
  }

  /** Makes what was set since the mark a possibility, beside what held before. */
  Set<String> weaken(int mark) {
    Map<String, List<Value>> undone = undo(mark);
    undone.forEach(this::merge);
    return undone.keySet();
  }

  private void merge(String name, List<Value> others) {
    List<Value> both = new ArrayList<>(get(name));
    both.addAll(others);
    set(name, both);
  }

  private static List<Value> inherited(String name) {
    return List.of(
        switch (name) {
          case "HOME" -> Value.of(Word.of("~"));
          case "PWD", DIRECTORY -> Value.of(Word.of("."));
          case "IFS" -> Value.of(Word.of(" "));
          default -> Value.unknown(name);
        });
  }
}
