package dev.thymus.scan.action;

/** How much harm an action can do, least first. */
public enum Risk {
  /** It reads, adds or rehearses. */
  SAFE,
  /** It removes or disturbs something small or replaceable, or cannot be fully resolved. */
  CAUTION,
  /** It destroys data, work, history or a live resource. A person must confirm it. */
  DESTRUCTIVE,
  /** It wrecks the machine or hands it over. It is always denied. */
  CRITICAL;

  public boolean atLeast(Risk other) {
    return compareTo(other) >= 0;
  }
}
