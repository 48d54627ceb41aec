package dev.thymus.scan.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells what stands in for a secret, in manuals and templates, from the real thing. */
final class Placeholders {
  private static final List<String> SIGNS =
      List.of("xxxx", "your", "placeholder", "redacted", "changeme", "replace", "insert", "here");

  private static final Set<String> STAND_IN_PASSWORDS =
      Set.of(
          "password",
          "passwd",
          "pass",
          "pwd",
          "pw",
          "secret",
          "token",
          "key",
          "apikey",
          "bar",
          "baz",
          "foo",
          "test",
          "example",
          "xxx",
          "abc",
          "xyz",
          "oauthbasic",
          "xoauthbasic",
          "opensesame");

  /** Words and numbers change between kinds of character less often than once in this many. */
  private static final int CHARACTERS_PER_CHANGE = 4;

  private static final int RANDOM_STRETCH = 16;
  private static final int RANDOM_CHANGES = 5;

  private Placeholders() {}

  /** A sign alone is not enough, or adding "xxxx" to a real token would hide it. */
  static boolean isPlaceholder(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    if (SIGNS.stream().noneMatch(lower::contains) || value.startsWith("-----")) {
      return false;
    }
    for (int start = 0; start + RANDOM_STRETCH <= value.length(); start++) {
      if (changes(value, start, start + RANDOM_STRETCH) >= RANDOM_CHANGES) {
        return false;
      }
    }
    return true;
  }

  /** Whether a value has a digit and reads like neither a name nor a number. */
  static boolean looksRandom(String value) {
    return value.chars().anyMatch(Character::isDigit)
        && changes(value, 0, value.length()) * CHARACTERS_PER_CHANGE >= value.length();
  }

  static boolean isStandInPassword(String password) {
    if (password.length() < 3
        || ("${[(<%*.#:".indexOf(password.charAt(0)) >= 0 && !looksRandom(password))) {
      return true;
    }
    String word = password.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    return STAND_IN_PASSWORDS.contains(word)
        || (word.startsWith("my") && STAND_IN_PASSWORDS.contains(word.substring(2)))
        || password.contains("${")
        || password.contains("{{")
        || isVariable(password);
  }

  /** Such as DB_PASSWORD or access-token. */
  private static boolean isVariable(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    for (String name : List.of("password", "pass", "token", "secret", "key")) {
      int joint = lower.length() - name.length() - 1;
      if (joint > 0 && lower.endsWith(name) && "_-.".indexOf(lower.charAt(joint)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Counts steps between digits and letters, and from lower to upper case. */
  private static int changes(String value, int start, int end) {
    int changes = 0;
    for (int i = start + 1; i < end; i++) {
      char before = value.charAt(i - 1);
      char c = value.charAt(i);
      if (Character.isLetterOrDigit(before)
          && Character.isLetterOrDigit(c)
          && (Character.isDigit(before) != Character.isDigit(c)
              || (Character.isLowerCase(before) && Character.isUpperCase(c)))) {
        changes++;
      }
    }
    return changes;
  }
}
