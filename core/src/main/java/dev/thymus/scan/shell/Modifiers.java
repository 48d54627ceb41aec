package dev.thymus.scan.shell;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The modifiers of {@code ${name...}} that cut or change a known value, without patterns. */
final class Modifiers {
  private static final Pattern SLICE = Pattern.compile(":(\\d{1,6})(?::(\\d{1,6}))?");
  private static final Pattern REPLACE = Pattern.compile("(//?)([^/*?\\[#%]++)/?([^&]*+)");
  private static final Pattern TRIM = Pattern.compile("(##?+|%%?+)([^*?\\[]*+)");

  private Modifiers() {}

  /** The changed value, or null when the modifier is not one of these. */
  static @Nullable String apply(String value, String modifier, Budget budget) {
    budget.spend((long) value.length() * modifier.length());
    if (modifier.equals(",,") || modifier.equals("^^")) {
      return modifier.equals(",,")
          ? value.toLowerCase(Locale.ROOT)
          : value.toUpperCase(Locale.ROOT);
    }
    Matcher match = SLICE.matcher(modifier);
    if (match.matches()) {
      int from = Math.min(Integer.parseInt(match.group(1)), value.length());
      int length = match.group(2) == null ? value.length() : Integer.parseInt(match.group(2));
      return value.substring(from, Math.min(from + length, value.length()));
    }
    if (match.usePattern(REPLACE).matches()) {
      String old = match.group(2);
      return match.group(1).length() == 2
          ? value.replace(old, match.group(3))
          : value.replaceFirst(Pattern.quote(old), Matcher.quoteReplacement(match.group(3)));
    }
    if (!match.usePattern(TRIM).matches()) {
      return null;
    }
    String end = match.group(2);
    if (modifier.startsWith("#")) {
      return value.startsWith(end) ? value.substring(end.length()) : value;
    }
    return value.endsWith(end) ? value.substring(0, value.length() - end.length()) : value;
  }
}
