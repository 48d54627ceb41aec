package dev.thymus.verdict;

import java.util.List;

/** The rulings on one event. The strictest wins, and the first of equals. */
public record Verdict(List<Ruling> rulings) {
  public static final Verdict ALLOW = new Verdict(List.of());
  private static final Ruling NONE = Ruling.flag("", "");

  public static Verdict of(Ruling ruling) {
    return new Verdict(List.of(ruling));
  }

  public Decision decision() {
    return strictest().decision();
  }

  /** The id of the deciding rule, or "" when no rule spoke. */
  public String rule() {
    return strictest().rule();
  }

  public String reason() {
    return strictest().reason();
  }

  /** The ids of the rules that ask for a person. */
  public List<String> askingRules() {
    return rulings.stream()
        .filter(ruling -> ruling.decision() == Decision.APPROVE)
        .map(Ruling::rule)
        .distinct()
        .toList();
  }

  private Ruling strictest() {
    Ruling strictest = rulings.isEmpty() ? NONE : rulings.getFirst();
    for (Ruling ruling : rulings) {
      if (ruling.decision().compareTo(strictest.decision()) > 0) {
        strictest = ruling;
      }
    }
    return strictest;
  }
}
