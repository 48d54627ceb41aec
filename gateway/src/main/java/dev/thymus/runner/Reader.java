package dev.thymus.runner;

import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.Inspection;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has events read by the checkpoint: small ones at once, and large ones on a worker. */
final class Reader {
  /** More text than this is read on a worker, so that it holds no small call up. */
  private static final int INLINE_CHARACTERS = 32 << 10;

  record Read(Inspection inspection, JsonObject detail, @Nullable Json content) {}

  private final Vertx vertx;
  private final Supplier<Rules> rules;
  private final InstantSource clock;

  Reader(Vertx vertx, Supplier<Rules> rules, InstantSource clock) {
    this.vertx = vertx;
    this.rules = rules;
    this.clock = clock;
  }

  Future<Read> read(Event event, Json content) {
    return reading(content, () -> readNow(event));
  }

  /** Runs a scan of the content: at once, or on a worker if it is large. */
  <T> Future<T> reading(Json content, Supplier<T> scan) {
    if (isLarge(content)) {
      return onWorker(scan::get);
    }
    try {
      return Future.succeededFuture(scan.get());
    } catch (RuntimeException | StackOverflowError e) {
      return Future.failedFuture(e);
    }
  }

  Read readNow(Event event) {
    Rules current = rules.get();
    Inspection inspection = current.checkpoint().inspect(event, clock.instant());
    return new Read(
        inspection,
        Details.of(inspection, current.config().storage().recordedBytes()),
        event instanceof Event.Call ? null : inspection.content());
  }

  <T> Future<T> onWorker(Callable<T> work) {
    return vertx.executeBlocking(work, false).map(Objects::requireNonNull);
  }

  private static boolean isLarge(Json content) {
    long[] length = {0};
    content.forEachText(text -> length[0] += text.length() + 1);
    return length[0] > INLINE_CHARACTERS;
  }
}
