package dev.thymus.scan.secret;

import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import dev.thymus.scan.rule.Match;
import dev.thymus.scan.rule.RuleSet;
import dev.thymus.scan.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds secrets. A finding spans the secret itself, or the whole of what encodes it, so that it can
 * be redacted. Findings are in order and none lies within another. Thread-safe.
 */
public final class SecretScanner {
  /** Loaded by the first scan. */
  private static final class Rules {
    static final RuleSet SET = RuleSet.load(SecretScanner.class, "secrets");
  }

  public Scan scan(String text) {
    return scan(Text.of(text));
  }

  public Scan scan(Text text) {
    RuleSet.Matches matches = Rules.SET.match(text);
    if (matches.all().isEmpty() && matches.complete()) {
      return Scan.CLEAN;
    }
    List<Match> secrets = new ArrayList<>();
    for (Match match : matches.all()) {
      if (Check.passes(match)) {
        secrets.add(match);
      }
    }
    return new Scan(outermost(secrets), matches.complete());
  }

  private static List<Finding> outermost(List<Match> secrets) {
    if (secrets.size() < 2) {
      return secrets.isEmpty() ? List.of() : List.of(secrets.getFirst().finding());
    }
    record Ranked(Finding finding, int rank) {}
    List<Ranked> ranked = new ArrayList<>();
    for (Match secret : secrets) {
      ranked.add(new Ranked(secret.finding(), secret.rule().position()));
    }
    ranked.sort(
        Comparator.<Ranked>comparingInt(one -> one.finding().start())
            .thenComparingInt(one -> -one.finding().end())
            .thenComparingInt(Ranked::rank));
    List<Finding> findings = new ArrayList<>();
    for (Ranked next : ranked) {
      Finding last = findings.isEmpty() ? null : findings.getLast();
      if (last == null || next.finding().end() > last.end()) {
        findings.add(next.finding());
      }
    }
    return List.copyOf(findings);
  }
}
