package dev.thymus.scan.action.syntax;

import dev.thymus.scan.shell.Word;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words of PowerShell and cmd.exe: quotations, escapes, comments and variables. */
final class PowerShellWords {
  private static final int LONGEST_NAME = 64;
  private static final int EXPANSION_PER_CHARACTER = 16;

  private final String text;
  private final Map<String, Word> variables;
  private final StringBuilder word = new StringBuilder();
  private int at;
  private boolean known;
  private boolean terminated = true;
  private long expansionLeft;

  /** A subexpression is about to interrupt a double-quoted string. */
  private boolean interrupted;

  /** The parentheses to close before that string resumes. */
  private int openInString;

  PowerShellWords(String source, Map<String, Word> variables) {
    // PowerShell takes typographic dashes and quotation marks for the plain ones.
    this.text =
        source
            .replace('\u2013', '-')
            .replace('\u2014', '-')
            .replace('\u2018', '\'')
            .replace('\u2019', '\'')
            .replace('\u201c', '"')
            .replace('\u201d', '"');
    this.variables = variables;
    expansionLeft = 10_000 + (long) EXPANSION_PER_CHARACTER * source.length();
  }

  int position() {
    return at;
  }

  boolean terminated() {
    return terminated && openInString == 0;
  }

  boolean take(String expected) {
    boolean seen = text.startsWith(expected, at);
    at += seen ? expected.length() : 0;
    if (seen && openInString > 0 && expected.equals(")") && --openInString == 0) {
      word.setLength(0);
      doubleQuoted();
    }
    return seen;
  }

  boolean takeOpening() {
    boolean parenthesis = take("(") || take("$(") || take("@(");
    openInString += parenthesis && (interrupted || openInString > 0) ? 1 : 0;
    interrupted = false;
    return parenthesis || take("{") || take("@{");
  }

  /** Skips spaces, comments and continued lines, and says whether anything is left. */
  boolean skipBlanks() {
    while (at < text.length()) {
      char c = peek(0);
      if (c != '\n' && (Character.isWhitespace(c) || Character.isSpaceChar(c))) {
        at++;
      } else if ((c == '`' || c == '^') && (peek(1) == '\n' || peek(1) == '\r')) {
        at = after("\n", at);
      } else if (take("<#")) {
        at = after("#>", at);
      } else if (c == '#' || seesRemark()) {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      } else {
        break;
      }
    }
    return at < text.length();
  }

  private boolean seesRemark() {
    boolean lineStart = at == 0 || text.charAt(at - 1) == '\n';
    return lineStart && (text.regionMatches(true, at, "rem ", 0, 4) || text.startsWith("::", at));
  }

  boolean seesText() {
    return "'\"$".indexOf(peek(0)) >= 0 || text.startsWith("@'", at) || text.startsWith("@\"", at);
  }

  /** Takes {@code $name =} and gives the name, if that comes next. */
  @Nullable String assignee() {
    int end = nameEnd(at + 1);
    int sign = end;
    while (sign < text.length() && " +".indexOf(text.charAt(sign)) >= 0) {
      sign++;
    }
    if (peek(0) != '$' || end == at + 1 || !text.startsWith("=", sign)) {
      return null;
    }
    String name = text.substring(at + 1, end).toLowerCase(Locale.ROOT);
    at = sign + 1;
    return name;
  }

  Word word() {
    word.setLength(0);
    known = true;
    int start = at;
    if (text.startsWith("@'", at) || text.startsWith("@\"", at)) {
      at = after("\n" + peek(1) + "@", at);
      String body = text.substring(start + 2, Math.max(start + 2, at - 2));
      return new Word(body, text.charAt(start + 1) == '\'' || !body.contains("$"), false);
    }
    if (take("+")) {
      return Word.of("+");
    }
    do {
      char c = text.charAt(at++);
      if (c == '\''
          && (at == start + 1 || "=:'\"".indexOf(text.charAt(at - 2)) >= 0 || peek(0) == '\'')) {
        singleQuoted();
      } else if (c == '"') {
        doubleQuoted();
      } else if ((c == '`' || c == '^') && at < text.length()) {
        word.append(text.charAt(at++));
      } else if (!variable(c)) {
        word.append(c);
      }
    } while (at < text.length() && !endsWord());
    return new Word(word.toString(), known, word.indexOf("*") >= 0 || word.indexOf("?") >= 0);
  }

  private boolean endsWord() {
    char c = peek(0);
    boolean afterQuote = "'\"".indexOf(text.charAt(at - 1)) >= 0;
    // cmd.exe reads "rd/s/q" as three words.
    boolean glued =
        c == '/'
            && word.length() <= 5
            && word.toString().matches("(?i)rd|rmdir|del|erase|cmd|/[a-z]");
    return Character.isWhitespace(c)
        || ";|&(){},<>".indexOf(c) >= 0
        || text.startsWith("$(", at)
        || (c == '+' && afterQuote)
        || (glued && (word.charAt(0) != '/' || peek(2) == ' ' || peek(2) == '/'));
  }

  private void singleQuoted() {
    int end = text.indexOf('\'', at);
    terminated &= end >= 0;
    if (end >= 0) {
      word.append(text, at, end);
      at = end + 1;
      if (peek(0) == '\'' && !word.isEmpty()) {
        word.append('\'');
      }
    }
  }

  /** Stops before a subexpression, which the reader takes as commands; the string then resumes. */
  private void doubleQuoted() {
    while (at < text.length() && peek(0) != '"') {
      if (text.startsWith("$(", at) && openInString == 0) {
        interrupted = true;
        known = false;
        return;
      }
      char c = text.charAt(at++);
      if (c == '`' && at < text.length()) {
        word.append(peek(0) == 'n' ? '\n' : peek(0));
        at++;
      } else if (!variable(c)) {
        word.append(c);
      }
    }
    terminated &= at < text.length();
    at = Math.min(at + 1, text.length());
  }

  /** Expands {@code $name}, {@code ${name}} or {@code %name%}, whose first mark was just read. */
  private boolean variable(char mark) {
    boolean braced = mark == '$' && peek(0) == '{';
    int start = braced ? at + 1 : at;
    int end = mark == '$' || mark == '%' ? nameEnd(start) : start;
    boolean closed = text.startsWith(braced ? "}" : "%", end);
    if (end == start || ((braced || mark == '%') && !closed)) {
      return false;
    }
    at = braced || mark == '%' ? end + 1 : end;
    String name = text.substring(start, end).toLowerCase(Locale.ROOT);
    Word value = variables.get(name);
    if (value == null || (expansionLeft -= value.text().length()) < 0) {
      value = inherited(name.startsWith("env:") ? name.substring(4) : name);
    }
    word.append(value.text());
    known &= value.known();
    return true;
  }

  private static Word inherited(String name) {
    return switch (name) {
      case "home", "userprofile", "homepath" -> Word.of("~");
      case "systemroot", "windir" -> Word.of("C:\\Windows");
      case "systemdrive", "homedrive" -> Word.of("C:");
      case "programfiles" -> Word.of("C:\\Program Files");
      case "temp", "tmp" -> Word.of("/tmp");
      case "comspec" -> Word.of("cmd");
      case "pwd", "cd" -> Word.of(".");
      case "true", "false", "null" -> Word.of("$" + name);
      case "_", "psitem" -> Word.unknown(Word.ITEM);
      default -> Word.unknown("${" + name + "}");
    };
  }

  private int nameEnd(int start) {
    int end = start;
    while (end < Math.min(text.length(), start + LONGEST_NAME)
        && (Character.isLetterOrDigit(text.charAt(end)) || "_:".indexOf(text.charAt(end)) >= 0)) {
      end++;
    }
    return end;
  }

  private int after(String closer, int from) {
    int found = text.indexOf(closer, from);
    terminated &= found >= 0 || closer.equals("\n");
    return found < 0 ? text.length() : found + closer.length();
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : ' ';
  }
}
