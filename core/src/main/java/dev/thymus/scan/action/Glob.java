package dev.thymus.scan.action;

/** The rule files' wildcard: a star stands for any run of characters. */
final class Glob {
  private Glob() {}

  static boolean matches(String pattern, String text) {
    int star = pattern.indexOf('*');
    if (star < 0) {
      return pattern.equals(text);
    }
    if (!text.regionMatches(0, pattern, 0, star)) {
      return false;
    }
    int at = star;
    for (int next = pattern.indexOf('*', star + 1);
        next >= 0;
        next = pattern.indexOf('*', star + 1)) {
      at = text.indexOf(pattern.substring(star + 1, next), at);
      if (at < 0) {
        return false;
      }
      at += next - star - 1;
      star = next;
    }
    int tail = pattern.length() - star - 1;
    return text.length() - tail >= at
        && text.regionMatches(text.length() - tail, pattern, star + 1, tail);
  }
}
