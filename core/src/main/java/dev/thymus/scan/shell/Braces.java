package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Literal;
import dev.thymus.scan.shell.Syntax.Part;
import dev.thymus.scan.shell.Syntax.Token;
import java.util.ArrayList;
import java.util.List;

/** Brace expansion of lists, {@code /{bin,etc}}. A range is left to stand as a glob. */
final class Braces {
  private static final Literal OPEN = new Literal("{", false);
  private static final Literal COMMA = new Literal(",", false);
  private static final Literal CLOSE = new Literal("}", false);

  private Braces() {}

  static void expand(Token word, List<Token> out, Budget budget) {
    for (Part part : word.parts()) {
      if (part instanceof Literal(String text, boolean quoted) && !quoted && text.contains("{")) {
        expand(split(word), out, budget);
        return;
      }
    }
    out.add(word);
  }

  private static void expand(List<Part> parts, List<Token> out, Budget budget) {
    for (int open = 0; open < parts.size(); open++) {
      List<Integer> marks = parts.get(open).equals(OPEN) ? marks(parts, open, budget) : List.of();
      if (marks.size() > 2) {
        budget.descend();
        for (int i = 1; i < marks.size(); i++) {
          List<Part> choice = new ArrayList<>(parts.subList(0, open));
          choice.addAll(parts.subList(marks.get(i - 1) + 1, marks.get(i)));
          choice.addAll(parts.subList(marks.getLast() + 1, parts.size()));
          budget.spend(8L + parts.size());
          expand(choice, out, budget);
        }
        budget.ascend();
        return;
      }
    }
    out.add(new Token(parts));
  }

  /** The places of the opening brace, its commas and its closing brace; none if it is unclosed. */
  private static List<Integer> marks(List<Part> parts, int open, Budget budget) {
    List<Integer> marks = new ArrayList<>(List.of(open));
    int depth = 0;
    for (int i = open + 1; i < parts.size(); i++) {
      budget.spend(1);
      Part part = parts.get(i);
      if (part.equals(OPEN)) {
        depth++;
      } else if (part.equals(COMMA) && depth == 0) {
        marks.add(i);
      } else if (part.equals(CLOSE) && depth-- == 0) {
        marks.add(i);
        return marks;
      }
    }
    return List.of();
  }

  /** The word's parts, with each unquoted brace and comma on its own. */
  private static List<Part> split(Token word) {
    List<Part> parts = new ArrayList<>();
    for (Part part : word.parts()) {
      if (part instanceof Literal(String text, boolean quoted) && !quoted) {
        for (String piece : text.splitWithDelimiters("[{,}]", 0)) {
          parts.add(new Literal(piece, false));
        }
      } else {
        parts.add(part);
      }
    }
    return parts;
  }
}
