package dev.thymus.flow;

import java.util.Locale;

/** What a tool can do to a conversation, or with what the conversation holds. */
public enum Role {
  UNTRUSTED_SOURCE,
  PRIVATE_SOURCE,
  EXTERNAL_SINK,
  PUBLIC_SINK,
  MUTATING;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
