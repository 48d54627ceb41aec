package dev.thymus.config;

import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands {@code ${VAR}} and {@code ${VAR:-default}}. A doubled dollar sign keeps one as text. */
record Variables(Map<String, String> environment) implements UnaryOperator<String> {
  private static final Pattern REFERENCE =
      Pattern.compile("(\\$?)\\$\\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?}");

  @Override
  public String apply(String text) {
    return text.contains("${")
        ? REFERENCE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(valueOf(match)))
        : text;
  }

  private String valueOf(MatchResult match) {
    if (!match.group(1).isEmpty()) {
      return match.group().substring(1);
    }
    String value = environment.get(match.group(2));
    if (match.group(3) != null && (value == null || value.isEmpty())) {
      return match.group(3);
    }
    if (value == null) {
      throw new IllegalArgumentException(
          "the variable %s is not set; set it, or give a default as ${%s:-value}"
              .formatted(match.group(2), match.group(2)));
    }
    return value;
  }
}
