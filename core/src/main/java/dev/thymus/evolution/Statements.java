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
  private static final String CLAUSE_ENDS = "&.,;:!?\n。，；：！？、";
  private static final String ALONE = " alone";
  private static final Map<String, Choice> PHRASES = new HashMap<>();
  private static final Map<String, Choice> FRAGMENTS = new HashMap<>();
  private static final List<String> COURTESIES = new ArrayList<>();

  static {
    for (Map.Entry<String, String> line : Table.read("statements.txt")) {
      if (line.getKey().equals("courtesy")) {
        expand(line.getValue()).forEach(COURTESIES::add);
      } else {
        Map<String, Choice> known = line.getKey().endsWith(ALONE) ? FRAGMENTS : PHRASES;
        Choice choice = Choice.named(line.getKey().replace(ALONE, ""));
        expand(line.getValue()).forEach(phrase -> known.put(phrase, choice));
      }
    }
  }

  private Statements() {}

  public static Style in(String message) {
    if (message.length() > LONGEST_MESSAGE) {
      return Style.NONE;
    }
    String text = message.toLowerCase(Locale.ROOT).replace('’', '\'').replace(" and ", "&");
    Style style = Style.NONE;
    Style withFragments = Style.NONE;
    boolean quoted = false;
    boolean saysMore = false;
    // In "I read and write Chinese", what follows "and" is no clause of its own.
    boolean continues = false;
    for (int start = 0, end = 0; end <= text.length(); end++) {
      char next = end == text.length() ? '.' : text.charAt(end);
      quoted ^= "\"“”「」`".indexOf(next) >= 0;
      if (!quoted && CLAUSE_ENDS.indexOf(next) >= 0) {
        String clause = text.substring(start, end).strip();
        clause = clause.length() > LONGEST_CLAUSE ? clause : bare(clause);
        Choice choice = continues ? null : PHRASES.getOrDefault(clause, FRAGMENTS.get(clause));
        if (choice != null) {
          withFragments = withFragments.with(choice);
          style = PHRASES.containsKey(clause) ? style.with(choice) : style;
        }
        boolean other = choice == null && !clause.isEmpty();
        saysMore |= other;
        continues = other && next == '&';
        start = end + 1;
      }
    }
    return saysMore || quoted ? style : withFragments;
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
