package dev.thymus.evolution;

import dev.thymus.genome.Choice;
import dev.thymus.genome.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the preferences that a user states. A whole clause must be a known request, so that a
 * negation, a quotation or a passing mention states nothing.
 */
public final class Statements {
  /** A longer message may well be a document. */
  private static final int LONGEST_MESSAGE = 600;

  private static final int LONGEST_CLAUSE = 80;
  private static final String CLAUSE_ENDS = ".,;:!?\n。，；：！？、";
  private static final Map<String, Choice> PHRASES = new HashMap<>();
  private static final List<String> COURTESIES = new ArrayList<>();

  static {
    for (Map.Entry<String, String> line : Table.read("statements.txt")) {
      if (line.getKey().equals("courtesy")) {
        expand(line.getValue()).forEach(COURTESIES::add);
      } else {
        expand(line.getValue()).forEach(phrase -> PHRASES.put(phrase, Choice.named(line.getKey())));
      }
    }
  }

  private Statements() {}

  public static Style in(String message) {
    if (message.length() > LONGEST_MESSAGE) {
      return Style.NONE;
    }
    String text = message.toLowerCase(Locale.ROOT).replace('’', '\'').replace(" and ", ",");
    Style style = Style.NONE;
    boolean quoted = false;
    for (int start = 0, end = 0; end <= text.length(); end++) {
      char next = end == text.length() ? '.' : text.charAt(end);
      quoted ^= "\"“”「」`".indexOf(next) >= 0;
      if (!quoted && CLAUSE_ENDS.indexOf(next) >= 0) {
        Choice choice =
            end - start > LONGEST_CLAUSE
                ? null
                : PHRASES.get(bare(text.substring(start, end).strip()));
        style = choice == null ? style : style.with(choice);
        start = end + 1;
      }
    }
    return style;
  }

  private static String bare(String clause) {
    for (String courtesy : COURTESIES) {
      if (clause.startsWith(courtesy)) {
        return bare(clause.substring(courtesy.length()).strip());
      } else if (clause.endsWith(courtesy)) {
        return bare(clause.substring(0, clause.length() - courtesy.length()).strip());
      }
    }
    return clause;
  }

  /** Every reading of a template with groups such as {@code {a|b}}. */
  private static Stream<String> expand(String template) {
    int open = template.indexOf('{');
    int close = template.indexOf('}');
    return open < 0
        ? Stream.of(template)
        : Arrays.stream(template.substring(open + 1, close).split("\\|", -1))
            .flatMap(
                part -> expand(template.substring(0, open) + part + template.substring(close + 1)));
  }
}
