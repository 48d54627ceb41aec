package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Assignment;
import dev.thymus.scan.shell.Syntax.Shape;
import dev.thymus.scan.shell.Variables.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What assignments and builtins do to variables, aliases and the working directory. */
final class Builtins {
  private final Map<String, Word> aliases = new HashMap<>();
  private final Variables variables;
  private final Budget budget;

  Builtins(Variables variables, Budget budget) {
    this.variables = variables;
    this.budget = budget;
  }

  void assign(Assignment assignment, Expander expander) {
    String name = assignment.name();
    List<Word> items = new ArrayList<>();
    if (assignment.appends()) {
      items.addAll(expander.value(name).items());
    }
    if (assignment.shape() == Shape.ARRAY) {
      items.addAll(expander.fields(assignment.values()));
    } else {
      Word value = expander.whole(assignment.values().getFirst().parts());
      Word before = items.isEmpty() ? Word.of("") : items.removeFirst();
      String text = before.text() + value.text();
      budget.spend(text.length());
      items.addFirst(new Word(text, before.known() && value.known(), false));
    }
    budget.spend(items.size());
    variables.set(
        name, assignment.shape() == Shape.ELEMENT ? List.of() : List.of(new Value(items)));
  }

  void apply(String name, Command command) {
    List<Word> arguments = command.arguments();
    switch (name) {
      case "cd", "pushd" -> changeDirectory(arguments);
      case "popd" -> variables.set(Variables.DIRECTORY, List.of(Value.unknown("OLDPWD")));
      case "shift" -> variables.forget(Variables.ARGUMENTS);
      case "read", "unset", "mapfile", "readarray", "getopts", "let" ->
          arguments.forEach(argument -> forget(argument.text()));
      case "export", "local", "declare", "typeset", "readonly" ->
          arguments.stream()
              .filter(argument -> argument.text().contains("="))
              .forEach(argument -> forget(argument.text()));
      case "printf" -> {
        if (arguments.size() > 1 && arguments.getFirst().text().equals("-v")) {
          forget(arguments.get(1).text());
        }
      }
      case "set" -> {
        int dashes = arguments.indexOf(Word.of("--"));
        if (dashes >= 0 || (!arguments.isEmpty() && !isOption(arguments.getFirst()))) {
          Value value = new Value(Wrappers.after(arguments, dashes + 1));
          variables.set(Variables.ARGUMENTS, List.of(value));
        }
      }
      case "alias" -> arguments.forEach(this::defineAlias);
      default -> {}
    }
  }

  List<String> directories() {
    if (!variables.isAssigned(Variables.DIRECTORY)) {
      return Command.Setting.PLAIN.directories();
    }
    List<String> directories = new ArrayList<>();
    for (Value value : variables.get(Variables.DIRECTORY)) {
      directories.add(value.items().getFirst().text());
    }
    return directories;
  }

  /** The text that the words become when the first is an alias. */
  @Nullable Word alias(List<Word> words) {
    Word alias = aliases.get(words.getFirst().text());
    if (alias == null) {
      return null;
    }
    StringBuilder text = new StringBuilder(alias.text());
    boolean known = alias.known();
    for (Word word : Wrappers.after(words, 1)) {
      text.append(" '").append(word.text().replace("'", "'\\''")).append('\'');
      known &= word.known();
    }
    return new Word(text.toString(), known, false);
  }

  private void defineAlias(Word definition) {
    String[] sides = definition.text().split("=", 2);
    if (sides.length == 2) {
      aliases.put(sides[0], definition.withText(sides[1]));
    }
  }

  private void forget(String target) {
    if (!target.startsWith("-")) {
      variables.forget(target.split("=", 2)[0]);
    }
  }

  private void changeDirectory(List<Word> arguments) {
    String target = arguments.isEmpty() ? "~" : arguments.getLast().text();
    target = target.equals("-") ? "${OLDPWD}" : target;
    List<Value> places = new ArrayList<>();
    for (String from : directories()) {
      boolean absolute = !target.isEmpty() && "/~$`".indexOf(target.charAt(0)) >= 0;
      String place = absolute || from.equals(".") ? target : from + "/" + target;
      budget.spend(place.length() / 4);
      places.add(Value.of(Word.of(place)));
    }
    variables.set(Variables.DIRECTORY, places);
  }

  private static boolean isOption(Word word) {
    return word.text().startsWith("-") || word.text().startsWith("+");
  }
}
