package dev.thymus.scan.action.syntax;

import dev.thymus.scan.shell.Escapes;
import dev.thymus.scan.shell.Word;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls in Python, JavaScript, Ruby, Perl or PHP, with the strings that they are given.
 * The languages share enough for that: names, dots, parentheses, strings and line comments.
 */
public final class CodeReader {
  private static final int LONGEST_VALUE = 4096;
  private static final Word COMPUTED = Word.unknown("${value}");
  private static final Set<String> DECODERS =
      Set.of("b64decode", "atob", "base64_decode", "decode64");

  /** Calls whose result is, near enough, the text that they were given. */
  private static final Set<String> TRANSPARENT =
      Set.of(
          "",
          "path",
          "expanduser",
          "resolve",
          "abspath",
          "str",
          "text",
          "join",
          "split",
          "require",
          "__import__");

  /** Calls that Ruby and Perl write without parentheses. */
  private static final Set<String> BARE =
      Set.of(
          "system",
          "exec",
          "unlink",
          "glob",
          "rmtree",
          "remove_tree",
          "rm_rf",
          "rm_r",
          "delete_all",
          "destroy_all");

  /**
   * A call.
   *
   * @param receiver the name before the last dot, in lower case, or an empty string
   * @param name the function, in lower case
   * @param arguments the strings and other values in it, lists flattened; {@code {}} is an empty
   *     object, and a named option is {@code --name}
   */
  public record Call(String receiver, String name, List<Word> arguments, int start, int end) {}

  private record Open(
      String receiver, String name, List<Word> arguments, int start, boolean bare) {}

  private final String text;
  private final List<Call> calls = new ArrayList<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<String, List<Word>> variables = new HashMap<>();
  private final List<Word> statement = new ArrayList<>();
  private @Nullable String assignee;
  private String receiver = "";
  private boolean joining;
  private int brackets;
  private int at;

  private CodeReader(String text) {
    this.text = text;
  }

  /** The calls, inner ones first. Backticks outside any call are a call named {@code `}. */
  public static List<Call> read(String text) {
    CodeReader reader = new CodeReader(text);
    while (reader.at < text.length()) {
      reader.step();
    }
    while (!reader.open.isEmpty()) {
      reader.close();
    }
    return reader.calls;
  }

  private void step() {
    char c = text.charAt(at);
    if (c == '#' || text.startsWith("//", at)) {
      skipTo("\n");
    } else if (text.startsWith("/*", at)) {
      skipTo("*/");
    } else if (c == '"' || c == '\'' || c == '`') {
      string(c);
    } else if (Character.isJavaIdentifierPart(c)) {
      name();
    } else {
      symbol(c);
      at++;
    }
  }

  private void symbol(char c) {
    switch (c) {
      case '(' -> open.push(new Open("", "", new ArrayList<>(), at, false));
      case ')' -> {
        endBareCalls();
        close();
      }
      case '+' -> joining = true;
      case '[' -> brackets++;
      case ']' -> brackets = Math.max(0, brackets - 1);
      case '{' -> value(Word.of(text.startsWith("}", afterSpaces(at + 1)) ? "{}" : "{"));
      case ';', '\n' -> endStatement();
      default -> {}
    }
    if (".:->)\n ".indexOf(c) < 0) {
      receiver = "";
    }
  }

  private void endStatement() {
    endBareCalls();
    if (open.isEmpty() && brackets == 0) {
      if (assignee != null && statement.size() <= 16) {
        variables.put(assignee, List.copyOf(statement));
      }
      assignee = null;
      statement.clear();
    }
  }

  private void endBareCalls() {
    while (!open.isEmpty() && open.peek().bare()) {
      close();
    }
  }

  private void name() {
    int start = at;
    while (at < text.length() && Character.isJavaIdentifierPart(text.charAt(at))) {
      at++;
    }
    String name = text.substring(start, at).toLowerCase(Locale.ROOT);
    int next = afterSpaces(at);
    char after = next < text.length() ? text.charAt(next) : '\n';
    String owner = start > 0 && ".:>".indexOf(text.charAt(start - 1)) >= 0 ? receiver : "";
    receiver = name;
    if (after == '(' || (BARE.contains(name) && ".=,):".indexOf(after) < 0)) {
      at = after == '(' ? next + 1 : at;
      open.push(new Open(owner, name, new ArrayList<>(), start, after != '('));
    } else if (after == '=' && open.isEmpty() && !text.startsWith("==", next)) {
      assignee = name;
      statement.clear();
    } else if ((after == '=' || after == ':') && !text.startsWith("::", next)) {
      value(Word.of("--" + name));
    } else if (after != '.' && after != ':' && !(next == at && (after == '"' || after == '\''))) {
      for (Word word : variables.getOrDefault(name, List.of(constant(name)))) {
        value(word);
      }
    }
  }

  private static Word constant(String name) {
    return switch (name) {
      case "home", "userprofile" -> Word.of("~");
      case "true", "false" -> Word.of("--" + name);
      default -> COMPUTED;
    };
  }

  private void string(char quote) {
    int start = at;
    String triple = String.valueOf(quote).repeat(3);
    String closer = text.startsWith(triple, at) ? triple : String.valueOf(quote);
    int from = at + closer.length();
    int end = from;
    // A quotation mark in a regular expression must not swallow the lines after it.
    boolean oneLine = closer.length() == 1 && quote != '`';
    while (end < text.length()
        && !text.startsWith(closer, end)
        && !(oneLine && text.charAt(end) == '\n')) {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    end = Math.min(end, text.length());
    at = text.startsWith(closer, end) ? end + closer.length() : end;
    String value = Escapes.decode(text.substring(from, end));
    if (start > 0 && text.charAt(start - 1) == 'f') {
      value = value.replace("{", "${");
    }
    Word word = new Word(value, !value.contains("${"), value.contains("*"));
    if (quote == '`' && open.isEmpty()) {
      calls.add(new Call("", "`", List.of(word), start, at));
    }
    value(word);
  }

  private void value(Word word) {
    List<Word> into = open.isEmpty() ? statement : open.peek().arguments();
    if (joining && !into.isEmpty() && into.getLast().text().length() < LONGEST_VALUE) {
      Word left = into.removeLast();
      into.add(
          new Word(
              left.text() + word.text(), left.known() && word.known(), left.glob() || word.glob()));
    } else {
      into.add(word);
    }
    joining = false;
  }

  private void close() {
    Open call = open.poll();
    if (call == null) {
      return;
    }
    int end = Math.min(at + 1, text.length());
    calls.add(new Call(call.receiver(), call.name(), call.arguments(), call.start(), end));
    receiver = call.name();
    joining = false;
    Word result = result(call);
    if (call.name().equals("require") || call.name().equals("__import__")) {
      receiver = result.text().replace("node:", "");
    } else if (!Set.of("decode", "tostring", "strip", "encode").contains(call.name())) {
      value(result);
    }
  }

  private static Word result(Open call) {
    List<Word> arguments = call.arguments();
    if (Set.of("homedir", "home").contains(call.name())) {
      return Word.of("~");
    } else if (Set.of("mkdtemp", "mkdtempsync", "mktmpdir").contains(call.name())) {
      return Word.unknown("/tmp/${mktemp}");
    } else if (arguments.isEmpty() || arguments.getFirst().text().length() > LONGEST_VALUE) {
      return COMPUTED;
    }
    Word first = arguments.getFirst();
    if (DECODERS.contains(call.name()) || arguments.contains(Word.of("base64"))) {
      try {
        return Word.of(
            new String(Base64.getMimeDecoder().decode(first.text()), StandardCharsets.UTF_8));
      } catch (IllegalArgumentException _) {
        return COMPUTED;
      }
    }
    if (call.name().equals("join") && arguments.size() > 1) {
      Word last = arguments.getLast();
      return new Word(first.text() + "/" + last.text(), first.known() && last.known(), last.glob());
    }
    return TRANSPARENT.contains(call.name()) || call.name().equals("glob") ? first : COMPUTED;
  }

  private void skipTo(String closer) {
    int found = text.indexOf(closer, at + 1);
    at = found < 0 ? text.length() : found;
  }

  private int afterSpaces(int from) {
    int next = from;
    while (next < text.length() && text.charAt(next) == ' ') {
      next++;
    }
    return next;
  }
}
