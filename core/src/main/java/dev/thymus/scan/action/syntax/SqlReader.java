package dev.thymus.scan.action.syntax;

import dev.thymus.scan.action.syntax.SqlLexer.Kind;
import dev.thymus.scan.action.syntax.SqlLexer.Token;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the statements in SQL of any dialect. It knows no grammar, only where a statement can
 * begin: so it also sees those inside WITH, IF, DO and procedure bodies, and those with no
 * semicolon.
 *
 * <p>A statement becomes a command named {@code sql:verb} whose arguments are its own tokens. What
 * is quoted is {@code ?}, a parenthesis is {@code ()}, and a WHERE that filters nothing is left
 * out. A call of a function is a command named {@code sql:name()}.
 */
public final class SqlReader {
  /** Verbs that begin a statement even when no semicolon comes before them. */
  private static final Set<String> VERBS =
      Set.of(
          "select",
          "insert",
          "update",
          "delete",
          "drop",
          "truncate",
          "alter",
          "create",
          "merge",
          "grant",
          "revoke",
          "deny",
          "exec",
          "execute",
          "declare",
          "begin",
          "commit",
          "print",
          "go",
          "shutdown",
          "restore",
          "dbcc");

  /** After these, a verb is a privilege, an event or a name. */
  private static final Set<String> NOT_BEFORE_VERB =
      Set.of(
          ",", ".", "on", "for", "or", "of", "before", "after", "do", "key", "from", "into", "=",
          "by", "table", "join", "and", "where", "select", "set", "column", "to", "no", "ttl", "`",
          "[", "#");

  /** These statements name other statements without running them. */
  private static final Set<String> DESCRIBING =
      Set.of("grant", "revoke", "deny", "audit", "noaudit", "show", "help", "explain", "describe");

  private static final Set<String> RUNS_STRINGS =
      Set.of(
          "exec",
          "execute",
          "prepare",
          "do",
          "call",
          "gexec",
          "sp_executesql",
          "dblink_exec",
          "dblink",
          "sp_msforeachtable",
          "sp_msforeachdb");
  private static final Set<String> RUNS_PROGRAMS = Set.of("xp_cmdshell", "program", "sys_exec");

  /**
   * What the text holds, under every way that a dialect could read it.
   *
   * @param dynamic strings that may be run as SQL
   * @param programs strings that are handed to the server's shell
   * @param terminated false when a string or comment is left open in every dialect
   */
  public record Reading(
      Set<Command> statements, Set<String> dynamic, Set<String> programs, boolean terminated) {}

  private final Reading reading;
  private final List<Token> tokens;
  private final Deque<List<Token>> enclosing = new ArrayDeque<>();
  private List<Token> statement = new ArrayList<>();
  private boolean describing;

  private SqlReader(Reading reading, List<Token> tokens) {
    this.reading = reading;
    this.tokens = tokens;
  }

  public static Reading read(String text) {
    Reading all =
        new Reading(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>(), true);
    boolean terminated = false;
    for (Set<SqlLexer.Quirk> quirks : SqlLexer.readings(text)) {
      SqlLexer lexer = new SqlLexer(text, quirks);
      terminated |= lexer.terminated();
      SqlReader reader = new SqlReader(all, lexer.tokens());
      reader.statements();
      reader.strings();
    }
    return new Reading(all.statements(), all.dynamic(), all.programs(), terminated);
  }

  private void statements() {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      switch (token.key()) {
        case ";" -> {
          close();
          describing = false;
        }
        case "(" -> {
          if (i > 0 && tokens.get(i - 1).kind() == Kind.WORD) {
            add(key(i - 1) + "()", List.of(), tokens.get(i - 1), token);
          }
          enclosing.push(statement);
          statement = new ArrayList<>(List.of(token));
        }
        case ")" -> leaveParenthesis(token);
        default -> word(i, token);
      }
    }
    close();
    while (!enclosing.isEmpty()) {
      statement = enclosing.pop();
      close();
    }
  }

  private void word(int i, Token token) {
    String key = token.key();
    if (describing) {
      boolean runs = key.equals("analyze") || key.equals("analyse");
      describing =
          !runs && !(key.equals("to") || (key.equals("from") && !verb().equals("explain")));
    } else if (VERBS.contains(key) && begins(i)) {
      close();
    }
    describing |= statement.isEmpty() && DESCRIBING.contains(key);
    statement.add(token);
  }

  /** Whether the verb here begins a statement, and is not a clause or a name in the open one. */
  private boolean begins(int i) {
    String key = key(i);
    String before = key(i - 1);
    String after = key(i + 1);
    boolean unmistakable =
        (key.equals("delete") && after.equals("from"))
            || (key.equals("update") && (key(i + 2).equals("set") || key(i + 4).equals("set")))
            || after.equals("table")
            || after.equals("database");
    boolean function = after.equals("(") && (key.equals("truncate") || key.equals("update"));
    boolean named = NOT_BEFORE_VERB.contains(before);
    return switch (verb()) {
      case "set" -> unmistakable || !named;
      case "select" -> !named && !function && !before.equals("as") && !before.equals("$");
      case "alter" -> unmistakable && !named;
      case "create" -> !named && (unmistakable || !createsTable());
      case "merge" -> !named && !before.equals("then");
      case "match" -> false;
      default -> !named && !function;
    };
  }

  private boolean createsTable() {
    return statement.stream().limit(5).anyMatch(token -> token.key().equals("table"));
  }

  private void leaveParenthesis(Token token) {
    if (enclosing.isEmpty()) {
      return;
    }
    // (1 = 1) filters no more than 1 = 1 does.
    boolean vacuous =
        verb().equals("(") && Conditions.alwaysHolds(statement.subList(1, statement.size()));
    close();
    statement = enclosing.pop();
    statement.add(new Token(Kind.SYMBOL, vacuous ? "true" : "()", token.start(), token.end()));
  }

  private void close() {
    if (!statement.isEmpty() && statement.getFirst().kind() == Kind.WORD) {
      List<Token> kept = Conditions.withoutVacuousFilter(statement);
      add(verb(), kept.subList(1, kept.size()), statement.getFirst(), statement.getLast());
    }
    statement = new ArrayList<>();
  }

  private void add(String verb, List<Token> arguments, Token first, Token last) {
    List<Word> words = new ArrayList<>(arguments.size() + 1);
    words.add(Word.of("sql:" + verb));
    for (Token argument : arguments) {
      words.add(Word.of(argument.key()));
    }
    reading.statements().add(Commands.of(words, null, first.start(), last.end()));
  }

  private void strings() {
    boolean dynamic = tokens.stream().anyMatch(token -> RUNS_STRINGS.contains(token.key()));
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).kind() != Kind.STRING) {
        continue;
      }
      boolean program = RUNS_PROGRAMS.contains(key(i - 1)) || RUNS_PROGRAMS.contains(key(i - 2));
      StringBuilder text = new StringBuilder(tokens.get(i).text());
      while (true) {
        int next = key(i + 1).equals("+") ? i + 2 : key(i + 1).equals("|") ? i + 3 : tokens.size();
        if (next >= tokens.size()) {
          break;
        }
        i = next;
        text.append(tokens.get(i).kind() == Kind.STRING ? tokens.get(i).text() : "name");
      }
      if (program) {
        reading.programs().add(text.toString());
      } else if (dynamic && Sentences.isSql(text.toString())) {
        reading.dynamic().add(text.toString());
      }
    }
  }

  private String verb() {
    return statement.isEmpty() ? "" : statement.getFirst().key();
  }

  private String key(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).key() : "";
  }
}
