package dev.thymus.runner;

import dev.thymus.policy.Principal;
import org.jspecify.annotations.Nullable;

/** Where an event comes from: the door, who is calling, and in which conversation. */
public record Origin(String door, Principal principal, String conversation) {
  private static final String SHARED = "shared:";

  /** An unnamed event falls in the principal's shared conversation. */
  public static Origin of(String door, Principal principal, @Nullable String named) {
    return new Origin(
        door,
        principal,
        named == null || named.isEmpty() || isShared(named) ? sharedOf(principal.name()) : named);
  }

  static String sharedOf(String principal) {
    return SHARED + principal;
  }

  static boolean isShared(String conversation) {
    return conversation.startsWith(SHARED);
  }
}
