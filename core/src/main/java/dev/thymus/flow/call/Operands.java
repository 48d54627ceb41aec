package dev.thymus.flow.call;

import dev.thymus.scan.shell.Word;
import java.util.Arrays;
import java.util.List;

/** A command's arguments, told apart only as options and operands. */
record Operands(List<Word> arguments) {
  List<Word> all() {
    return arguments.stream().filter(word -> !word.text().startsWith("-")).toList();
  }

  /** The first operand, or "". */
  String first() {
    for (Word word : arguments) {
      if (!word.text().startsWith("-")) {
        return word.text();
      }
    }
    return "";
  }

  /** Whether one of these is among the first two operands, where subcommands stand. */
  boolean names(String... subcommands) {
    List<String> wanted = Arrays.asList(subcommands);
    return all().stream().limit(2).anyMatch(word -> wanted.contains(word.text()));
  }

  boolean has(String option) {
    return arguments.stream()
        .anyMatch(word -> word.text().equals(option) || word.text().startsWith(option + "="));
  }

  /** Whether a short option is given, alone or in a group. */
  boolean hasLetter(char letter) {
    return arguments.stream()
        .map(Word::text)
        .anyMatch(
            text -> text.startsWith("-") && !text.startsWith("--") && text.indexOf(letter) > 0);
  }
}
