package dev.thymus.harness;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Waits for something that another process brings about. The limit only ends a test that has
 * failed.
 */
public final class Eventually {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private Eventually() {}

  public static void holds(String what, BooleanSupplier condition) {
    get(what, () -> Optional.of(true).filter(_ -> condition.getAsBoolean()));
  }

  public static <T> T get(String what, Supplier<Optional<T>> attempt) {
    for (Instant end = Instant.now().plus(LIMIT);
        Instant.now().isBefore(end);
        LockSupport.parkNanos(30_000_000)) {
      Optional<T> found = attempt.get();
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new AssertionError("never happened: " + what);
  }
}
