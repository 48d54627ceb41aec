package dev.thymus.evolution;

/** A change to a genome that cannot be made. The message says why, for a person. */
public final class RefusedException extends RuntimeException {
  public RefusedException(String message) {
    super(message, null, false, false);
  }
}
