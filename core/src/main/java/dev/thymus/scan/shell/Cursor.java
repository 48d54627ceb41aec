package dev.thymus.scan.shell;

/** A place in a script's text. */
final class Cursor {
  final String text;
  final Budget budget;
  int at;

  /** Where this text begins in the outermost script. */
  final int base;

  Cursor(String text, int base, Budget budget) {
    this.text = text;
    this.base = base;
    this.budget = budget;
    budget.spend(text.length());
  }

  boolean done() {
    return at >= text.length();
  }

  char peek() {
    return peek(0);
  }

  /** The character that far ahead; the text ends as a line does. */
  char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\n';
  }

  boolean sees(String expected) {
    return text.startsWith(expected, at);
  }

  boolean take(String expected) {
    boolean seen = sees(expected);
    at += seen ? expected.length() : 0;
    return seen;
  }

  void expect(String expected) {
    if (!take(expected)) {
      budget.markMalformed();
    }
  }

  boolean seesKeyword(String keyword) {
    return sees(keyword) && endsWord(peek(keyword.length()));
  }

  boolean takeKeyword(String keyword) {
    return seesKeyword(keyword) && take(keyword);
  }

  void expectKeyword(String keyword) {
    if (!takeKeyword(keyword)) {
      budget.markMalformed();
    }
  }

  void skipContinuations() {
    while (sees("\\\n")) {
      at += 2;
    }
  }

  /** Skips spaces, continued lines and a comment, and stops before a line break. */
  void skipBlanks() {
    while (true) {
      char c = peek();
      if (c == ' ' || c == '\t' || (c == '\r' && peek(1) == '\n')) {
        at++;
      } else if (c == '\\' && sees("\\\n")) {
        at += 2;
      } else {
        at = c == '#' ? lineEnd() : at;
        return;
      }
    }
  }

  int lineEnd() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  String since(int start) {
    budget.spend((at - start) / 4);
    return text.substring(start, at);
  }

  static boolean endsWord(char c) {
    return switch (c) {
      case ' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>' -> true;
      default -> false;
    };
  }

  static boolean inName(char c) {
    return c == '_' || isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
