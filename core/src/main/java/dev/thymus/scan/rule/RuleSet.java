package dev.thymus.scan.rule;

import dev.thymus.scan.text.Characters;
import dev.thymus.scan.text.Layer;
import dev.thymus.scan.text.Text;
import java.util.List;

/** The compiled rules of one {@link RuleFile}. Immutable, so load it once. */
public final class RuleSet {
  /**
   * What a search found.
   *
   * @param all layer by layer, and within one roughly in order; a rule's matches do not overlap
   * @param complete false when the text or the search ran out of budget
   */
  public record Matches(List<Match> all, boolean complete) {}

  record Pattern(int rule, Step[] steps) {}

  final Pattern[] patterns;
  final Triggers triggers;
  private final List<Rule> rules;

  RuleSet(List<Rule> rules, Pattern[] patterns, Triggers triggers) {
    this.rules = rules;
    this.patterns = patterns;
    this.triggers = triggers;
  }

  /** Loads the table that the build made from the resource {@code name.rules} beside a class. */
  public static RuleSet load(Class<?> owner, String name) {
    return TableFormat.read(Characters.built(owner, name + ".table"));
  }

  public List<Rule> rules() {
    return rules;
  }

  /** Searches every layer, in time linear in the text's length. */
  public Matches match(Text text) {
    Search search = new Search(this, text.original().length());
    for (Layer layer : text.layers()) {
      search.run(layer);
    }
    return new Matches(search.matches(), text.complete() && search.withinBudget());
  }
}
