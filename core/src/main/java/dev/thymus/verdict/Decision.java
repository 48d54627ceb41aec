package dev.thymus.verdict;

import java.util.Locale;

/** What may happen to an event, from the mildest to the strictest. */
public enum Decision {
  ALLOW,
  /** A person must agree first. */
  APPROVE,
  DENY;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** The name that files, records and messages use. */
  public String word() {
    return word;
  }
}
