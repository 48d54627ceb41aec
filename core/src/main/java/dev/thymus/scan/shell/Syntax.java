package dev.thymus.scan.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A script's tree. It keeps only what decides which commands can run, and with which values. */
sealed interface Syntax {
  record Simple(
      List<Assignment> assignments, List<Token> words, List<Redirect> redirects, int start, int end)
      implements Syntax {}

  record Sequence(List<Syntax> steps) implements Syntax {}

  record Pipeline(List<Syntax> stages) implements Syntax {}

  /** Runs or does not, so its assignments may or may not hold afterwards. */
  record Branch(Syntax body) implements Syntax {}

  record Subshell(Syntax body) implements Syntax {}

  record Loop(@Nullable String variable, List<Token> values, Syntax body) implements Syntax {}

  record Function(String name, Syntax body) implements Syntax {}

  /** A compound command and its redirections, which stand as a command with no words. */
  record Redirected(Syntax body, Simple redirects) implements Syntax {}

  /** Words that are expanded and not run: a test, arithmetic, the patterns of a case. */
  record Operands(List<Token> words) implements Syntax {}

  record Assignment(String name, boolean appends, Shape shape, List<Token> values) {}

  enum Shape {
    SCALAR,
    ARRAY,
    ELEMENT
  }

  record Redirect(String operator, Token target) {}

  /** A word as written. */
  record Token(List<Part> parts) {
    /** Its text if nothing in it is quoted or expanded, or else an empty string. */
    String bare() {
      return parts.size() == 1 && parts.getFirst() instanceof Literal(String text, boolean quoted)
          ? (quoted ? "" : text)
          : "";
    }
  }

  sealed interface Part {}

  record Literal(String text, boolean quoted) implements Part {}

  /** {@code $name}, or {@code ${name...}} with whatever follows the name as its modifier. */
  record Parameter(String name, List<Part> modifier, String source, boolean quoted)
      implements Part {}

  record Substitution(Syntax body, String source, boolean quoted) implements Part {}

  /** An expansion whose value is never worked out, though commands inside it still run. */
  record Opaque(List<Part> inner, String source) implements Part {}
}
