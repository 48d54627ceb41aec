package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Literal;
import dev.thymus.scan.shell.Syntax.Opaque;
import dev.thymus.scan.shell.Syntax.Parameter;
import dev.thymus.scan.shell.Syntax.Part;
import dev.thymus.scan.shell.Syntax.Substitution;
import dev.thymus.scan.shell.Syntax.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads words: quotes, escapes, parameters and substitutions. */
final class WordReader {
  private static final String SPECIAL_PARAMETERS = "@*#?-$!";
  private static final char NO_END = '\uffff';

  private final Cursor in;
  private final Parser parser;

  WordReader(Cursor in, Parser parser) {
    this.in = in;
    this.parser = parser;
  }

  boolean seesWord() {
    char c = in.peek();
    return !Cursor.endsWord(c) || ((c == '<' || c == '>') && in.peek(1) == '(');
  }

  Token word() {
    List<Part> parts = new ArrayList<>(2);
    while (seesWord() && !in.sees("\r\n")) {
      int start = in.at;
      if (in.take("<(") || in.take(">(")) {
        parts.add(new Substitution(parser.enclosed(")"), in.since(start), true));
      } else if (!special(parts, false)) {
        do {
          in.at++;
        } while (!Cursor.endsWord(in.peek()) && !startsSpecial(in.peek()) && !in.sees("\r\n"));
        if (in.peek() == '(' && "?*+@!".indexOf(in.peek(-1)) >= 0) {
          skipExtendedGlob();
        }
        parts.add(new Literal(in.since(start), false));
      }
    }
    return new Token(parts);
  }

  /** The whole text, read as the body of a here-document is. */
  List<Part> interpolated() {
    List<Part> parts = new ArrayList<>();
    quoted(parts, NO_END);
    return parts;
  }

  /** Reads {@code ((...))}, or nothing if the parentheses turn out to be two subshells. */
  @Nullable Opaque arithmetic() {
    if (!in.sees("((")) {
      return null;
    }
    int start = in.at;
    int end = start + 2;
    for (int open = 1; end < in.text.length(); end++) {
      char c = in.text.charAt(end);
      if (c == '"' || c == '\'') {
        int closing = in.text.indexOf(c, end + 1);
        end = closing < 0 ? in.text.length() : closing;
      } else if (c == '\\') {
        end++;
      } else if (c == '(') {
        open++;
      } else if (c == ')' && --open == 0) {
        break;
      }
    }
    in.budget.spend(end - start);
    if (!in.text.startsWith("))", end)) {
      return null;
    }
    in.at = end + 2;
    List<Part> inner = parser.nested(in.text.substring(start + 2, end), start).interpolated();
    return new Opaque(inner, "$" + in.since(start));
  }

  /** Takes a group such as {@code !(a|b)} into the word, unless something in it could run. */
  private void skipExtendedGlob() {
    int length = 1;
    while ("()$`\"'\\\n;&<> ".indexOf(in.peek(length)) < 0) {
      length++;
    }
    in.at += in.peek(length) == ')' ? length + 1 : 0;
  }

  private static boolean startsSpecial(char c) {
    return c == '\\' || c == '\'' || c == '"' || c == '$' || c == '`';
  }

  /** Reads an escape, a quotation or an expansion, if one begins here. */
  private boolean special(List<Part> parts, boolean quoted) {
    switch (in.peek()) {
      case '\\' -> {
        if (in.peek(1) != '\n') {
          parts.add(new Literal(String.valueOf(in.peek(1)), true));
        }
        in.at = Math.min(in.at + 2, in.text.length());
      }
      case '\'' -> singleQuoted(parts);
      case '"' -> {
        in.at++;
        quoted(parts, '"');
        in.expect("\"");
      }
      case '$' -> dollar(parts, quoted);
      case '`' -> parts.add(backticks(quoted));
      default -> {
        return false;
      }
    }
    return true;
  }

  private void singleQuoted(List<Part> parts) {
    int end = in.text.indexOf('\'', ++in.at);
    if (end < 0) {
      in.budget.markMalformed();
      parts.add(new Literal("'", true));
    } else {
      parts.add(new Literal(in.text.substring(in.at, end), true));
      in.at = end + 1;
    }
  }

  private void quoted(List<Part> parts, char end) {
    int before = parts.size();
    while (!in.done() && (in.peek() != end || end == NO_END)) {
      char c = in.peek();
      if (c == '$' || c == '`' || (c == '\\' && isEscapable(in.peek(1), end))) {
        special(parts, true);
      } else {
        int start = in.at;
        do {
          in.at++;
          c = in.peek();
        } while (!in.done() && c != end && c != '$' && c != '`' && c != '\\');
        parts.add(new Literal(in.since(start), true));
      }
    }
    if (parts.size() == before) {
      parts.add(new Literal("", true));
    }
  }

  private static boolean isEscapable(char c, char end) {
    return c == '$' || c == '`' || c == '\\' || c == '\n' || c == end;
  }

  private void dollar(List<Part> parts, boolean quoted) {
    in.budget.descend();
    int start = in.at++;
    in.skipContinuations();
    char c = in.peek();
    if (c == '(') {
      Part part = arithmetic();
      if (part == null) {
        in.at++;
        part = new Substitution(parser.enclosed(")"), in.since(start), quoted);
      }
      parts.add(part);
    } else if (in.take("{")) {
      parts.add(braced(start, quoted));
    } else if (c == '\'' && !quoted) {
      String decoded = Escapes.decode(until('\''));
      int nul = decoded.indexOf(0);
      parts.add(new Literal(nul < 0 ? decoded : decoded.substring(0, nul), true));
    } else if (c != '"' || quoted) {
      String name = name(false);
      parts.add(
          name.isEmpty()
              ? new Literal("$", quoted)
              : new Parameter(name, List.of(), in.since(start), quoted));
    }
    in.budget.ascend();
  }

  private String name(boolean braced) {
    char first = in.peek();
    if (SPECIAL_PARAMETERS.indexOf(first) >= 0 || (Cursor.isDigit(first) && !braced)) {
      in.at++;
      return String.valueOf(first);
    }
    StringBuilder name = new StringBuilder();
    while (Cursor.inName(in.peek())) {
      name.append(in.text.charAt(in.at++));
      in.skipContinuations();
    }
    return name.toString();
  }

  private Part braced(int start, boolean quoted) {
    // Bash 5.3 and ksh run ${ list; } and ${| list; }.
    if (!in.done() && " \t\n|".indexOf(in.peek()) >= 0) {
      in.take("|");
      return new Substitution(parser.enclosed("}"), in.since(start), quoted);
    }
    String name = name(true);
    List<Part> modifier = new ArrayList<>();
    while (!in.done() && in.peek() != '}') {
      int from = in.at;
      if (quoted && in.peek() == '\'') {
        // Here single quotes hide the closing brace, yet what they hold may still be expanded.
        modifier.addAll(parser.nested("'" + until('\'') + "'", from).interpolated());
      } else if (!quoted && (in.take("<(") || in.take(">("))) {
        modifier.add(new Substitution(parser.enclosed(")"), in.since(from), true));
      } else if (!special(modifier, quoted)) {
        do {
          in.at++;
        } while (!in.done() && "}<>".indexOf(in.peek()) < 0 && !startsSpecial(in.peek()));
        modifier.add(new Literal(in.since(from), quoted));
      }
    }
    in.expect("}");
    return new Parameter(name, modifier, in.since(start), quoted);
  }

  private Part backticks(boolean quoted) {
    int start = in.at;
    String raw = until('`');
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < raw.length(); i++) {
      char next = i + 1 < raw.length() ? raw.charAt(i + 1) : ' ';
      if (raw.charAt(i) == '\\' && ("$`\\".indexOf(next) >= 0 || (quoted && next == '"'))) {
        i++;
      }
      body.append(raw.charAt(i));
    }
    Syntax script = new Parser(body.toString(), in.base + start + 1, in.budget).script();
    return new Substitution(script, in.since(start), quoted);
  }

  /** The text between the opening mark here and the next one that no backslash escapes. */
  private String until(char mark) {
    int start = ++in.at;
    while (!in.done() && in.peek() != mark) {
      in.at = Math.min(in.at + (in.peek() == '\\' ? 2 : 1), in.text.length());
    }
    String inside = in.since(start);
    in.expect(String.valueOf(mark));
    return inside;
  }
}
