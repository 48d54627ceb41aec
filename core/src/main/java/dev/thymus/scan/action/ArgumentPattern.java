package dev.thymus.scan.action;

import dev.thymus.scan.action.Arguments.Operand;
import dev.thymus.scan.shell.Command.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a {@code when} line asks of the arguments. docs/actions.md describes the terms. */
record ArgumentPattern(
    List<List<String>> path, List<List<String>> required, List<List<String>> refused) {
  private static final List<String> GAP = List.of("...");
  private static final List<String> END = List.of("$");

  static ArgumentPattern compile(String source) {
    ArgumentPattern pattern =
        new ArgumentPattern(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (String term : source.isEmpty() ? new String[0] : source.split(" ")) {
      switch (term.charAt(0)) {
        case '!' -> pattern.refused.add(Rules.alternatives(term.substring(1)));
        case '+' -> pattern.required.add(Rules.alternatives(term.substring(1)));
        case '-', '@' -> pattern.required.add(Rules.alternatives(term));
        default -> pattern.path.add(Rules.alternatives(term));
      }
    }
    return pattern;
  }

  boolean matches(Arguments arguments) {
    if (!follows(arguments.operands)) {
      return false;
    }
    for (List<String> term : required) {
      if (!holds(term, arguments)) {
        return false;
      }
    }
    for (List<String> term : refused) {
      if (holds(term, arguments)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Runs the path over the operands as an automaton whose states are the bits of a number. An
   * operand that may be an option's value can be passed over.
   */
  private boolean follows(List<Operand> operands) {
    int done = 1 << path.size();
    int states = 1;
    for (int i = 0; i < operands.size() && states != 0 && (states & done) == 0; i++) {
      Operand operand = operands.get(i);
      int next = operand.option() == null ? 0 : states;
      for (int step = 0; step < path.size(); step++) {
        boolean reached = (states & (1 << step)) != 0;
        if (reached && path.get(step).equals(GAP)) {
          states |= 2 << step;
          next |= 1 << step;
        } else if (reached
            && !path.get(step).equals(END)
            && anyMatches(path.get(step), operand.text())) {
          next |= 2 << step;
        }
      }
      states = next;
    }
    return (states & done) != 0 || ((states & (done >> 1)) != 0 && path.getLast().equals(END));
  }

  private static boolean anyMatches(List<String> patterns, String text) {
    for (String pattern : patterns) {
      if (Glob.matches(pattern, text)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holds(List<String> alternatives, Arguments arguments) {
    for (String term : alternatives) {
      if (holds(term, arguments)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holds(String term, Arguments arguments) {
    if (term.equals("--")) {
      return arguments.dashes;
    } else if (term.equals("<")) {
      Setting setting = arguments.command.setting();
      return setting.feeder() != null || setting.input() != null;
    } else if (term.startsWith("-")) {
      int equals = term.indexOf('=');
      return equals < 0
          ? arguments.has(term)
          : arguments.has(term.substring(0, equals), term.substring(equals + 1));
    } else if (!term.startsWith("@")) {
      return arguments.hasOperand(term);
    }
    // "@device" is any operand, "@last:device" the last, and "@of=:device" one with that prefix.
    int colon = term.indexOf(':');
    String where = colon < 0 ? "" : term.substring(1, colon);
    Target wanted = Target.valueOf(term.substring(Math.max(colon, 0) + 1).toUpperCase(Locale.ROOT));
    List<Operand> operands = arguments.operands;
    boolean last = where.equals("last");
    boolean others = where.equals("source");
    String prefix = last || others ? "" : where;
    for (int i = last ? Math.max(0, operands.size() - 1) : 0;
        i < operands.size() - (others ? 1 : 0);
        i++) {
      String text = operands.get(i).text();
      if (text.startsWith(prefix)
          && Target.of(text.substring(prefix.length()), arguments.command) == wanted) {
        return true;
      }
    }
    return false;
  }
}
