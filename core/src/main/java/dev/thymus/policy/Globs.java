package dev.thymus.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.thymus.flow.Tool;
import java.util.List;
import java.util.function.Predicate;

/**
 * A list of name patterns with {@code *}, {@code ?} and {@code [a-z]}. A name matches when a
 * pattern takes it and no pattern that starts with {@code !} does.
 */
public final class Globs {
  public static final Globs NONE = new Globs(List.of());

  private final List<String> patterns;
  private final List<Predicate<String>> included;
  private final List<Predicate<String>> excluded;

  /** Throws {@link IllegalArgumentException} for a malformed pattern. */
  public Globs(List<String> patterns) {
    this.patterns = List.copyOf(patterns);
    included = patterns.stream().filter(glob -> !glob.startsWith("!")).map(Globs::compile).toList();
    excluded =
        patterns.stream()
            .filter(glob -> glob.startsWith("!"))
            .map(glob -> compile(glob.substring(1)))
            .toList();
  }

  public static Globs of(String... patterns) {
    return new Globs(List.of(patterns));
  }

  public List<String> patterns() {
    return patterns;
  }

  public boolean matches(String name) {
    return any(included, name) && !excludes(name);
  }

  /** As {@link #matches}, for lists where naming nothing means everything. */
  public boolean matchesOrEmpty(String name) {
    return (included.isEmpty() || any(included, name)) && !excludes(name);
  }

  /**
   * A tool goes by the name that it is offered under, and also by its upstream's name and its own,
   * so that an alias or a shortened name cannot take it out of a list.
   */
  public boolean matches(Tool tool) {
    return any(included, tool) && !excludes(tool);
  }

  public boolean matchesOrEmpty(Tool tool) {
    return (included.isEmpty() || any(included, tool)) && !excludes(tool);
  }

  public boolean excludes(Tool tool) {
    return any(excluded, tool);
  }

  private static boolean any(List<Predicate<String>> tests, Tool tool) {
    boolean named = !tool.upstream().isEmpty() && !tool.localName().isEmpty();
    return !tests.isEmpty()
        && (any(tests, tool.name())
            || (named && any(tests, tool.upstream() + "_" + tool.localName())));
  }

  public boolean excludes(String name) {
    return any(excluded, name);
  }

  private static boolean any(List<Predicate<String>> tests, String name) {
    for (Predicate<String> test : tests) {
      if (test.test(name)) {
        return true;
      }
    }
    return false;
  }

  private static Predicate<String> compile(String glob) {
    String[] parts = glob.split("\\*", -1);
    if (parts.length > 2 || glob.chars().anyMatch(c -> "?[\\".indexOf(c) >= 0)) {
      return toPattern(glob)::matches;
    }
    if (parts.length == 1) {
      return glob::equals;
    }
    return name ->
        name.length() >= glob.length() - 1 && name.startsWith(parts[0]) && name.endsWith(parts[1]);
  }

  private static Pattern toPattern(String glob) {
    StringBuilder regex = new StringBuilder();
    boolean inClass = false;
    for (int i = 0; i < glob.length(); i++) {
      char c = glob.charAt(i);
      if (c == '\\' && i + 1 < glob.length()) {
        regex.append(Pattern.quote(String.valueOf(glob.charAt(++i))));
      } else if (inClass || c == '[') {
        regex.append(c == '!' && glob.charAt(i - 1) == '[' ? '^' : c);
        inClass = c != ']';
      } else {
        regex.append(c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(String.valueOf(c)));
      }
    }
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "\"" + glob + "\" is not a valid glob: " + e.getDescription(), e);
    }
  }
}
