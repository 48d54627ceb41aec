package dev.thymus.policy;

import java.time.Instant;

/**
 * Lifts some rules for some tools and principals, so that a false alarm costs no more than that.
 *
 * @param until the first moment at which it no longer holds
 */
public record RuleException(Globs rules, Globs tools, Globs principals, Instant until) {
  public boolean lifts(String rule, String tool, String principal, Instant now) {
    return rules.matches(rule)
        && tools.matchesOrEmpty(tool)
        && principals.matchesOrEmpty(principal)
        && now.isBefore(until);
  }
}
