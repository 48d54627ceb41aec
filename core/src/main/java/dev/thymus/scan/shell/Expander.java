package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Literal;
import dev.thymus.scan.shell.Syntax.Opaque;
import dev.thymus.scan.shell.Syntax.Parameter;
import dev.thymus.scan.shell.Syntax.Part;
import dev.thymus.scan.shell.Syntax.Substitution;
import dev.thymus.scan.shell.Syntax.Token;
import dev.thymus.scan.shell.Variables.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Expands the words of one command. Where a variable may have several values, each round takes one
 * combination of them, and {@link #nextRound} turns to the next, as an odometer does.
 */
final class Expander {
  private static final class Choice {
    final String name;
    final int options;
    int taken;

    Choice(String name, int options) {
      this.name = name;
      this.options = options;
    }
  }

  private final Variables variables;
  private final Function<Syntax, @Nullable Word> substitute;
  private final Budget budget;
  private final boolean secondHand;
  private final List<Choice> choices = new ArrayList<>(0);
  private int rounds;

  /**
   * Prepares the first round.
   *
   * @param substitute lists a substitution's commands and gives their output, if it can be told
   * @param secondHand the text had unresolved expansions when it was handed to this shell
   */
  Expander(
      Variables variables,
      Function<Syntax, @Nullable Word> substitute,
      Budget budget,
      boolean secondHand) {
    this.variables = variables;
    this.substitute = substitute;
    this.budget = budget;
    this.secondHand = secondHand;
  }

  /** Past the limit, one last round takes every variable with a choice as unknown. */
  boolean nextRound() {
    while (!choices.isEmpty() && ++choices.getLast().taken == choices.getLast().options) {
      choices.removeLast();
    }
    return !choices.isEmpty() && rounds++ < Variables.MAX_VALUES;
  }

  /** The words that the tokens become, split into fields. */
  List<Word> fields(List<Token> tokens) {
    List<Word> words = new ArrayList<>(tokens.size());
    for (Token token : tokens) {
      if (token.parts().size() == 1 && token.parts().getFirst() instanceof Literal literal) {
        words.add(Fields.literal(literal, secondHand));
        budget.spend(2 + literal.text().length() / 4);
      } else {
        Fields fields = new Fields(words, separators(), secondHand, budget);
        append(token.parts(), fields);
        fields.end();
      }
    }
    return words;
  }

  /** The one word that the parts become where fields are not split. */
  Word whole(List<Part> parts) {
    List<Word> words = new ArrayList<>(1);
    Fields fields = new Fields(words, null, secondHand, budget);
    append(parts, fields);
    fields.end();
    return words.isEmpty() ? Word.of("") : words.getFirst();
  }

  Value value(String name) {
    List<Value> values = variables.get(name);
    if (values.size() == 1) {
      return values.getFirst();
    }
    return rounds >= Variables.MAX_VALUES
        ? Value.unknown(name)
        : values.get(choose(name, values.size()));
  }

  private int choose(String name, int options) {
    budget.spend(choices.size());
    for (Choice choice : choices) {
      if (choice.name.equals(name)) {
        return Math.min(choice.taken, options - 1);
      }
    }
    choices.add(new Choice(name, options));
    return 0;
  }

  private String separators() {
    List<Word> set = variables.isAssigned("IFS") ? value("IFS").items() : List.of();
    return set.isEmpty() || !set.getFirst().known() ? " \t\n" : set.getFirst().text() + " \t\n";
  }

  private void append(List<Part> parts, Fields fields) {
    for (Part part : parts) {
      switch (part) {
        case Literal literal -> fields.add(literal);
        case Parameter parameter -> parameter(parameter, fields);
        case Substitution(Syntax body, String source, boolean quoted) -> {
          Word output = substitute.apply(body);
          if (output == null || source.charAt(0) == '>') {
            fields.add(Word.unknown(source), true);
          } else if (source.charAt(0) == '<') {
            fields.add(Word.unknown(Outputs.asFile(output)), true);
          } else {
            fields.add(output.withText(output.text().stripTrailing()), quoted);
          }
        }
        case Opaque(List<Part> inner, String source) -> {
          whole(inner);
          fields.add(Word.unknown(source), true);
        }
      }
    }
  }

  private void parameter(Parameter parameter, Fields fields) {
    String name = parameter.name();
    Word written = whole(parameter.modifier());
    String modifier = written.text();
    List<Word> items = items(name);
    boolean all = name.equals("@") || name.equals("*");
    if (modifier.startsWith("[@]") || modifier.startsWith("[*]")) {
      all = true;
      modifier = modifier.substring(3);
    }
    if (all && modifier.isEmpty()) {
      fields.addAll(items, parameter.quoted());
      return;
    }
    Word value = items.isEmpty() ? Word.of("") : items.getFirst();
    int operator = modifier.startsWith(":") ? 1 : 0;
    char kind = operator < modifier.length() ? modifier.charAt(operator) : ' ';
    if (kind == '-' || kind == '=') {
      // An inherited variable may be unset, so its default is one of the possibilities.
      boolean unset = value.known() ? value.text().isEmpty() : choose(parameter.source(), 2) == 1;
      value = unset ? written.withText(modifier.substring(operator + 1)) : value;
    } else if (kind != '?' && !modifier.isEmpty()) {
      String changed =
          value.known() && written.known() && !all
              ? Modifiers.apply(value.text(), modifier, budget)
              : null;
      value = changed == null ? Word.unknown(parameter.source()) : value.withText(changed);
    } else if (kind == '?' && value.text().equals("${" + name + "}")) {
      value = Word.unknown("${" + name + ":?}");
    }
    fields.add(value, parameter.quoted());
  }

  private List<Word> items(String name) {
    if (name.equals("*")) {
      return value(Variables.ARGUMENTS).items();
    }
    int position = name.length() == 1 ? name.charAt(0) - '0' : -1;
    if (position < 1 || position > 9) {
      return value(name).items();
    }
    List<Word> arguments = value(Variables.ARGUMENTS).items();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).text().equals("${@}")) {
        return Value.unknown(name).items();
      } else if (i == position - 1) {
        return List.of(arguments.get(i));
      }
    }
    return List.of();
  }
}
