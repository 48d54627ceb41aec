package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Assignment;
import dev.thymus.scan.shell.Syntax.Redirect;
import dev.thymus.scan.shell.Syntax.Shape;
import dev.thymus.scan.shell.Syntax.Simple;
import dev.thymus.scan.shell.Syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a simple command: assignments, words and redirections. */
final class SimpleReader {
  /** The builtins whose arguments are assignments. */
  static final Set<String> DECLARATIONS =
      Set.of("export", "local", "declare", "typeset", "readonly");

  private final Cursor in;
  private final WordReader words;
  private final Redirects redirects;

  SimpleReader(Cursor in, WordReader words, Redirects redirects) {
    this.in = in;
    this.words = words;
    this.redirects = redirects;
  }

  Simple command() {
    List<Assignment> assignments = new ArrayList<>(0);
    List<Token> tokens = new ArrayList<>();
    List<Redirect> found = new ArrayList<>(0);
    in.skipBlanks();
    int start = in.at;
    int end = start;
    boolean assigns = true;
    for (; ; end = in.at, in.skipBlanks()) {
      Redirect redirect = redirects.read();
      Assignment assignment = redirect == null && assigns ? assignment() : null;
      if (redirect != null) {
        found.add(redirect);
      } else if (assignment != null) {
        assignments.add(assignment);
      } else if (words.seesWord()) {
        Braces.expand(words.word(), tokens, in.budget);
        assigns = assigns && DECLARATIONS.contains(tokens.getFirst().bare());
      } else {
        break;
      }
    }
    if (end == start) {
      in.budget.markMalformed();
    }
    return new Simple(assignments, tokens, found, in.base + start, in.base + end);
  }

  /** The redirections after a compound command. */
  Simple redirections() {
    List<Redirect> found = new ArrayList<>(0);
    in.skipBlanks();
    int start = in.at;
    int end = start;
    for (Redirect next = redirects.read(); next != null; next = redirects.read()) {
      found.add(next);
      end = in.at;
      in.skipBlanks();
    }
    return new Simple(List.of(), List.of(), found, in.base + start, in.base + end);
  }

  private @Nullable Assignment assignment() {
    int start = in.at;
    StringBuilder name = new StringBuilder();
    while (Cursor.inName(in.peek())) {
      name.append(in.text.charAt(in.at++));
      in.skipContinuations();
    }
    boolean named = !name.isEmpty() && !Cursor.isDigit(name.charAt(0));
    if (named && seesSubscript()) {
      return new Assignment(name.toString(), false, Shape.ELEMENT, List.of(words.word()));
    }
    boolean appends = in.take("+");
    if (!named || !in.take("=")) {
      in.at = start;
      return null;
    }
    if (!in.take("(")) {
      return new Assignment(name.toString(), appends, Shape.SCALAR, List.of(words.word()));
    }
    List<Token> items = new ArrayList<>();
    for (in.skipBlanks(); words.seesWord() || in.sees("\n"); in.skipBlanks()) {
      if (!in.take("\n")) {
        Braces.expand(words.word(), items, in.budget);
      }
    }
    in.expect(")");
    return new Assignment(name.toString(), appends, Shape.ARRAY, items);
  }

  private boolean seesSubscript() {
    for (int i = 1; in.peek() == '[' && !Cursor.endsWord(in.peek(i)); i++) {
      if (in.peek(i) == ']' && (in.peek(i + 1) == '=' || in.peek(i + 1) == '+')) {
        return true;
      }
    }
    return false;
  }
}
