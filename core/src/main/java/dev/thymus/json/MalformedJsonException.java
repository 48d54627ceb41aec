package dev.thymus.json;

/** Text that is not one well-formed, unambiguous JSON value. The message names the cause. */
public final class MalformedJsonException extends RuntimeException {
  MalformedJsonException(String message) {
    // Scanners try texts that may not be JSON, so this is too common to pay for a stack trace.
    super(message, null, false, false);
  }
}
