package dev.thymus.config;

/**
 * Something that the operator must put right: a bad file, flag, port or folder. The message says
 * what.
 */
public final class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, Throwable cause) {
    super(message, cause);
  }
}
