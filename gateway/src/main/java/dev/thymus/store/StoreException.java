package dev.thymus.store;

/** The store could not be read or written. Whatever needed it is refused. */
public final class StoreException extends RuntimeException {
  StoreException(String message) {
    super(message);
  }

  StoreException(Exception cause) {
    super(cause.getMessage(), cause);
  }
}
