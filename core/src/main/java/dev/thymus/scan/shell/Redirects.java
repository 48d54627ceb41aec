package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Literal;
import dev.thymus.scan.shell.Syntax.Part;
import dev.thymus.scan.shell.Syntax.Redirect;
import dev.thymus.scan.shell.Syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads redirections, and the bodies of here-documents once their line has ended. */
final class Redirects {
  private static final List<String> OPERATORS =
      List.of("<<<", "<<-", "<<", "<>", "<&", "<", "&>>", "&>", ">>", ">|", ">&", ">");

  private record Awaited(String delimiter, boolean quoted, boolean indented, List<Part> body) {}

  private final Cursor in;
  private final WordReader words;
  private final Parser parser;
  private List<Awaited> awaited = new ArrayList<>(0);
  private int enclosures;

  Redirects(Cursor in, WordReader words, Parser parser) {
    this.in = in;
    this.words = words;
    this.parser = parser;
  }

  /** The redirection that begins here, if one does. */
  @Nullable Redirect read() {
    int digits = 0;
    while (Cursor.isDigit(in.peek(digits))) {
      digits++;
    }
    char c = in.peek(digits);
    boolean arrow = (c == '<' || c == '>') && in.peek(digits + 1) != '(';
    if (!arrow && !in.sees("&>")) {
      return null;
    }
    in.at += digits;
    String operator = OPERATORS.stream().filter(in::sees).findFirst().orElseThrow();
    in.at += operator.length();
    in.skipBlanks();
    if (!words.seesWord()) {
      in.budget.markMalformed();
    }
    int start = in.at;
    Token target = words.word();
    if (!operator.equals("<<") && !operator.equals("<<-")) {
      return new Redirect(operator, target);
    }
    List<Part> body = new ArrayList<>();
    awaited.add(await(target, in.since(start), operator.equals("<<-"), body));
    return new Redirect("<<", new Token(body));
  }

  private Awaited await(Token delimiter, String source, boolean indented, List<Part> body) {
    StringBuilder text = new StringBuilder();
    boolean quoted = false;
    for (Part part : delimiter.parts()) {
      if (part instanceof Literal literal) {
        text.append(literal.text());
        quoted |= literal.quoted();
      } else {
        // Shells disagree on where a document with such a delimiter ends.
        in.budget.markMalformed();
        return new Awaited(source, false, indented, body);
      }
    }
    return new Awaited(text.toString(), quoted, indented, body);
  }

  /** Reads a substitution's list, whose line breaks do not begin the documents awaited outside. */
  Syntax apart(Supplier<Syntax> list) {
    List<Awaited> outer = awaited;
    awaited = new ArrayList<>(0);
    enclosures++;
    Syntax body = list.get();
    enclosures--;
    outer.addAll(awaited);
    awaited = outer;
    return body;
  }

  /** Called just after a line break. */
  void readBodies() {
    for (Awaited document : awaited) {
      int start = in.at;
      String body = body(document);
      if (document.quoted()) {
        document.body().add(new Literal(body, true));
      } else {
        document.body().addAll(parser.nested(body, start).interpolated());
      }
    }
    awaited.clear();
  }

  private String body(Awaited document) {
    StringBuilder body = new StringBuilder();
    String delimiter = document.delimiter();
    while (!in.done()) {
      while (document.indented() && in.peek() == '\t') {
        in.at++;
      }
      int start = in.at;
      String line = line(!document.quoted());
      if (line.startsWith(delimiter)) {
        String rest = line.substring(delimiter.length());
        if (rest.isEmpty() || rest.equals("\r")) {
          break;
        }
        // Inside a substitution, bash also ends the document at "EOF)".
        if (enclosures > 0 && rest.indexOf(')') >= 0) {
          in.at = start + delimiter.length();
          break;
        }
      }
      body.append(line).append('\n');
    }
    return body.toString();
  }

  private String line(boolean joinsContinued) {
    StringBuilder line = new StringBuilder();
    while (true) {
      int end = in.lineEnd();
      int backslashes = 0;
      while (end - backslashes > in.at && in.text.charAt(end - backslashes - 1) == '\\') {
        backslashes++;
      }
      boolean continued = joinsContinued && backslashes % 2 == 1;
      line.append(in.text, in.at, continued ? end - 1 : end);
      in.at = Math.min(end + 1, in.text.length());
      if (!continued) {
        return line.toString();
      }
    }
  }
}
