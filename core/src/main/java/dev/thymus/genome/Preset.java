package dev.thymus.genome;

import java.util.Locale;

/** How much of evolution runs. Each includes the one before, and none weakens a guard. */
public enum Preset {
  /** The guards and the core. */
  MINIMAL,
  /** Preferences, and trials of the library's genes. */
  STANDARD,
  /** Repair after drift. */
  CONSCIOUS,
  /** Reflection. */
  FULL;

  public boolean includes(Preset other) {
    return compareTo(other) >= 0;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
