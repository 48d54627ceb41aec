package dev.thymus.approval;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a person can say to a request. All but the last let the call run, once. */
public enum Answer {
  ONCE("Allow once"),
  ALWAYS_DESTINATION("Always allow these destinations"),
  ALWAYS_TOOL("Always allow this tool"),
  FRESH_START("Fresh start: clear the taint and allow"),
  DENY("Deny");

  private final String label;

  Answer(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Optional<Answer> named(String word) {
    return Arrays.stream(values()).filter(answer -> answer.word().equals(word)).findFirst();
  }
}
