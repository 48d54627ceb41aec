package dev.thymus.scan.action.syntax;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits SQL into tokens, under one choice of the conventions on which dialects disagree. */
final class SqlLexer {
  /** A convention that changes where a string or a comment ends. */
  enum Quirk {
    BACKSLASH_ESCAPES,
    MYSQL_COMMENTS,
    NESTED_COMMENTS,
    DOLLAR_QUOTES,
    BRACKETED_NAMES,
    ALTERNATIVE_QUOTES
  }

  enum Kind {
    WORD,
    NAME,
    STRING,
    SYMBOL
  }

  /** A word is in lower case; a string or quoted name is without its quotes. */
  record Token(Kind kind, String text, int start, int end) {
    /** The text of a keyword or symbol. Nothing quoted can pass for one. */
    String key() {
      return kind == Kind.WORD || kind == Kind.SYMBOL ? text : "?";
    }
  }

  private final String text;
  private final Set<Quirk> quirks;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private boolean terminated = true;

  SqlLexer(String text, Set<Quirk> quirks) {
    this.text = text;
    this.quirks = quirks;
    while (at < text.length()) {
      next();
    }
  }

  /** Every combination of the quirks that could matter to the text. */
  static List<Set<Quirk>> readings(String text) {
    List<Set<Quirk>> readings = new ArrayList<>(List.of(EnumSet.noneOf(Quirk.class)));
    for (Quirk quirk : Quirk.values()) {
      for (int i = matters(quirk, text) ? readings.size() : 0; i > 0; i--) {
        Set<Quirk> more = EnumSet.of(quirk);
        more.addAll(readings.get(i - 1));
        readings.add(more);
      }
    }
    return readings;
  }

  private static boolean matters(Quirk quirk, String text) {
    return switch (quirk) {
      case BACKSLASH_ESCAPES -> text.contains("\\'") || text.contains("\\\"");
      case MYSQL_COMMENTS -> text.contains("#") || text.contains("--") || text.contains("//");
      case NESTED_COMMENTS -> text.indexOf("/*") != text.lastIndexOf("/*");
      case DOLLAR_QUOTES -> text.indexOf('$') != text.lastIndexOf('$');
      case BRACKETED_NAMES -> text.contains("[") || text.contains("`");
      case ALTERNATIVE_QUOTES ->
          text.contains("q'")
              || text.contains("Q'")
              || text.contains("'''")
              || text.contains("\"\"\"");
    };
  }

  List<Token> tokens() {
    return tokens;
  }

  /** False when a string or comment runs off the end. */
  boolean terminated() {
    return terminated;
  }

  private void next() {
    char c = text.charAt(at);
    int start = at;
    if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff') {
      at++;
    } else if (seesLineComment()) {
      while (at < text.length() && peek(0) != '\n' && peek(0) != '\r') {
        at++;
      }
    } else if (sees("/*!") || sees("/*M!")) {
      // MySQL runs what such a comment holds.
      at = text.indexOf('!', at) + 1;
      while (Character.isDigit(peek(0))) {
        at++;
      }
    } else if (sees("/*")) {
      blockComment();
    } else if (sees("*/")) {
      at += 2;
    } else if (!quotation(c)) {
      boolean word = inWord(c) && c != '$';
      do {
        at++;
      } while (word && inWord(peek(0)) && !sees("$$"));
      String token = text.substring(start, at).toLowerCase(Locale.ROOT);
      tokens.add(new Token(word ? Kind.WORD : Kind.SYMBOL, token, start, at));
    }
  }

  private boolean seesLineComment() {
    boolean between = tokens.isEmpty() || tokens.getLast().key().equals(";");
    boolean mysql = quirks.contains(Quirk.MYSQL_COMMENTS);
    if (sees("--")) {
      return !mysql || between || peek(2) <= ' ';
    }
    return (sees("#") || sees("//")) && (mysql || between);
  }

  private void blockComment() {
    int depth = 0;
    do {
      if (sees("/*") && (depth == 0 || quirks.contains(Quirk.NESTED_COMMENTS))) {
        depth++;
        at += 2;
      } else if (sees("*/")) {
        depth--;
        at += 2;
      } else {
        at++;
      }
    } while (depth > 0 && at < text.length());
    terminated &= depth == 0;
  }

  private boolean quotation(char c) {
    if (quirks.contains(Quirk.ALTERNATIVE_QUOTES) && (sees("'''") || sees("\"\"\""))) {
      delimited(Kind.STRING, 3, text.substring(at, at + 3));
    } else if (quirks.contains(Quirk.ALTERNATIVE_QUOTES) && (sees("q'") || sees("Q'"))) {
      int pair = "[{(<".indexOf(peek(2));
      delimited(Kind.STRING, 3, (pair < 0 ? peek(2) : "]})>".charAt(pair)) + "'");
    } else if (c == '\'' || c == '"') {
      quoted(c);
    } else if (quirks.contains(Quirk.BRACKETED_NAMES) && (c == '[' || c == '`')) {
      delimited(Kind.NAME, 1, c == '[' ? "]" : "`");
    } else if (quirks.contains(Quirk.DOLLAR_QUOTES) && c == '$') {
      int length = 1;
      while (length < 64 && inWord(peek(length)) && peek(length) != '$') {
        length++;
      }
      if (peek(length) != '$') {
        return false;
      }
      delimited(Kind.STRING, length + 1, text.substring(at, at + length + 1));
    } else {
      return false;
    }
    return true;
  }

  private void delimited(Kind kind, int opening, String closer) {
    int from = Math.min(at + opening, text.length());
    int close = text.indexOf(closer, from);
    terminated &= close >= 0;
    int end = close < 0 ? text.length() : close + closer.length();
    tokens.add(new Token(kind, text.substring(from, close < 0 ? end : close), at, end));
    at = end;
  }

  private void quoted(char quote) {
    int start = at++;
    // PostgreSQL reads escapes in E'...' alone, so one text can mix both conventions.
    boolean escapes =
        quirks.contains(Quirk.BACKSLASH_ESCAPES)
            || (!tokens.isEmpty()
                && tokens.getLast().end() == start
                && tokens.getLast().key().equals("e"));
    StringBuilder value = new StringBuilder();
    while (at < text.length() && (peek(0) != quote || peek(1) == quote)) {
      at += peek(0) == quote || (escapes && peek(0) == '\\') ? 1 : 0;
      value.append(peek(0));
      at++;
    }
    terminated &= at < text.length();
    at = Math.min(at + 1, text.length());
    tokens.add(new Token(quote == '"' ? Kind.NAME : Kind.STRING, value.toString(), start, at));
  }

  private boolean sees(String expected) {
    return text.startsWith(expected, at);
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : ' ';
  }

  private static boolean inWord(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '@' || c == '$';
  }
}
