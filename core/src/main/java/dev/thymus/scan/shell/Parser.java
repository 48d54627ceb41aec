package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Branch;
import dev.thymus.scan.shell.Syntax.Function;
import dev.thymus.scan.shell.Syntax.Loop;
import dev.thymus.scan.shell.Syntax.Opaque;
import dev.thymus.scan.shell.Syntax.Operands;
import dev.thymus.scan.shell.Syntax.Pipeline;
import dev.thymus.scan.shell.Syntax.Redirected;
import dev.thymus.scan.shell.Syntax.Sequence;
import dev.thymus.scan.shell.Syntax.Simple;
import dev.thymus.scan.shell.Syntax.Subshell;
import dev.thymus.scan.shell.Syntax.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bash's grammar, by recursive descent. At an error it marks the script malformed and reads on, so
 * that what follows is still seen.
 */
final class Parser {
  private static final String[] CLOSERS = {"then", "else", "elif", "fi", "do", "done", "esac", "}"};

  private final Cursor in;
  private final WordReader words;
  private final Redirects redirects;
  private final SimpleReader simples;

  Parser(String text, int base, Budget budget) {
    in = new Cursor(text, base, budget);
    words = new WordReader(in, this);
    redirects = new Redirects(in, words, this);
    simples = new SimpleReader(in, words, redirects);
  }

  Syntax script() {
    List<Syntax> steps = new ArrayList<>();
    steps.add(list());
    while (!in.done()) {
      in.budget.markMalformed();
      do {
        in.at++;
      } while (!Cursor.endsWord(in.peek(-1)) && !Cursor.endsWord(in.peek()));
      steps.add(list());
    }
    return sequence(steps);
  }

  /** The list inside a substitution, and its closing mark. */
  Syntax enclosed(String closer) {
    Syntax body = redirects.apart(this::list);
    in.expect(closer);
    return body;
  }

  /** A reader for text that was cut out of this one at the offset. */
  WordReader nested(String text, int offset) {
    return new Parser(text, in.base + offset, in.budget).words;
  }

  private Syntax list() {
    in.budget.descend();
    List<Syntax> steps = new ArrayList<>(2);
    for (skipLines(); !endsList(); skipLines()) {
      int start = in.at;
      Syntax step = andOr();
      if (in.take("&")) {
        step = new Subshell(step);
      } else if (in.peek() == ';' && !endsList()) {
        in.at++;
      } else if (in.peek() != '\n' && !endsList()) {
        in.budget.markMalformed();
        in.at = Math.max(in.at, start + 1);
      }
      steps.add(step);
    }
    in.budget.ascend();
    return sequence(steps);
  }

  private boolean endsList() {
    char first = in.peek();
    for (String closer : CLOSERS) {
      if (closer.charAt(0) == first && in.seesKeyword(closer)) {
        return true;
      }
    }
    return in.done() || first == ')' || in.sees(";;") || in.sees(";&");
  }

  private void skipLines() {
    for (in.skipBlanks(); in.take("\n"); in.skipBlanks()) {
      redirects.readBodies();
    }
  }

  /** What follows {@code &&} runs only after what came before it, back to the last {@code ||}. */
  private Syntax andOr() {
    List<Syntax> steps = new ArrayList<>(2);
    steps.add(pipeline());
    while (in.sees("&&") || in.sees("||")) {
      boolean alternative = in.sees("||");
      List<Syntax> chain = new ArrayList<>();
      do {
        in.at += 2;
        skipLines();
        chain.add(pipeline());
      } while (!alternative && in.sees("&&"));
      steps.add(new Branch(sequence(chain)));
    }
    return sequence(steps);
  }

  private Syntax pipeline() {
    while (in.takeKeyword("!") || in.takeKeyword("coproc") || takesTime()) {
      in.skipBlanks();
    }
    List<Syntax> stages = new ArrayList<>(2);
    stages.add(command());
    while (!in.sees("||") && (in.take("|&") || in.take("|"))) {
      skipLines();
      stages.add(command());
    }
    return stages.size() == 1 ? stages.getFirst() : new Pipeline(stages);
  }

  /** With options, time is left to be unwrapped as the program of that name. */
  private boolean takesTime() {
    int start = in.at;
    if (in.takeKeyword("time")) {
      in.skipBlanks();
      in.at = "-;\n".indexOf(in.peek()) < 0 ? in.at : start;
    }
    return in.at > start;
  }

  private Syntax command() {
    in.budget.descend();
    Syntax command = compound();
    if (command == null) {
      Simple simple = simples.command();
      command = simple.words().size() == 1 && takesParentheses() ? function(simple) : simple;
    } else {
      Simple trailing = simples.redirections();
      command = trailing.redirects().isEmpty() ? command : new Redirected(command, trailing);
    }
    in.budget.ascend();
    return command;
  }

  private boolean takesParentheses() {
    in.skipBlanks();
    return in.take("()") || in.take("( )");
  }

  private Syntax function(Simple header) {
    skipLines();
    return new Function(header.words().getFirst().bare(), command());
  }

  private @Nullable Syntax compound() {
    if (in.peek() == '(') {
      Opaque arithmetic = words.arithmetic();
      if (arithmetic != null) {
        return new Operands(List.of(new Token(List.of(arithmetic))));
      }
      in.at++;
      Syntax body = list();
      in.expect(")");
      return new Subshell(body);
    } else if (in.takeKeyword("{")) {
      return listUntil("}");
    } else if (in.takeKeyword("if")) {
      return conditional();
    } else if (in.takeKeyword("while") || in.takeKeyword("until")) {
      return new Loop(null, List.of(), new Sequence(List.of(listUntil("do"), listUntil("done"))));
    } else if (in.takeKeyword("for") || in.takeKeyword("select")) {
      return forLoop();
    } else if (in.takeKeyword("case")) {
      return cases();
    } else if (in.takeKeyword("[[")) {
      return test();
    } else if (in.takeKeyword("function")) {
      in.skipBlanks();
      String name = words.word().bare();
      takesParentheses();
      skipLines();
      return new Function(name, command());
    }
    return null;
  }

  private Syntax listUntil(String keyword) {
    Syntax body = list();
    in.expectKeyword(keyword);
    return body;
  }

  private Syntax conditional() {
    List<Syntax> steps = new ArrayList<>(List.of(listUntil("then"), new Branch(list())));
    while (in.takeKeyword("elif")) {
      steps.add(new Branch(new Sequence(List.of(listUntil("then"), new Branch(list())))));
    }
    if (in.takeKeyword("else")) {
      steps.add(new Branch(list()));
    }
    in.expectKeyword("fi");
    return new Sequence(steps);
  }

  private Syntax forLoop() {
    in.skipBlanks();
    Opaque arithmetic = words.arithmetic();
    String variable = arithmetic == null ? words.word().bare() : null;
    List<Token> values = new ArrayList<>();
    skipLines();
    if (arithmetic != null) {
      values.add(new Token(List.of(arithmetic)));
    } else if (in.takeKeyword("in")) {
      for (in.skipBlanks(); words.seesWord(); in.skipBlanks()) {
        Braces.expand(words.word(), values, in.budget);
      }
    } else {
      values.add(nested("\"$@\"", in.at).word());
    }
    in.take(";");
    skipLines();
    if (in.takeKeyword("{")) {
      return new Loop(variable, values, listUntil("}"));
    }
    in.expectKeyword("do");
    return new Loop(variable, values, listUntil("done"));
  }

  private Syntax cases() {
    in.skipBlanks();
    List<Token> operands = new ArrayList<>(List.of(words.word()));
    List<Syntax> steps = new ArrayList<>(List.of(new Operands(operands)));
    skipLines();
    in.expectKeyword("in");
    for (skipLines(); !in.done() && !in.seesKeyword("esac"); skipLines()) {
      in.take("(");
      do {
        in.skipBlanks();
        operands.add(words.word());
        in.skipBlanks();
      } while (in.take("|"));
      in.expect(")");
      steps.add(new Branch(list()));
      if (!in.take(";;&") && !in.take(";;") && !in.take(";&")) {
        break;
      }
    }
    in.expectKeyword("esac");
    return new Sequence(steps);
  }

  private Syntax test() {
    List<Token> operands = new ArrayList<>();
    for (skipLines(); !in.done() && !in.seesKeyword("]]") && in.peek() != ';'; skipLines()) {
      if (words.seesWord()) {
        operands.add(words.word());
      } else {
        in.at++;
      }
    }
    in.expectKeyword("]]");
    return new Operands(operands);
  }

  private static Syntax sequence(List<Syntax> steps) {
    return steps.size() == 1 ? steps.getFirst() : new Sequence(steps);
  }
}
