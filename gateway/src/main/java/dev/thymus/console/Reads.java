package dev.thymus.console;

import dev.thymus.store.Sql;
import dev.thymus.store.Store;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.util.Objects;
import java.util.function.Function;

/** Reads the store on a thread of the console's own, so that no query holds a call or a scan up. */
final class Reads {
  private final Store store;
  private final WorkerExecutor worker;

  Reads(Vertx vertx, Store store) {
    this.store = store;
    worker = vertx.createSharedWorkerExecutor("console", 1);
  }

  <T> Future<T> read(Function<Sql, T> query) {
    return worker.executeBlocking(() -> store.read(query), false).map(Objects::requireNonNull);
  }
}
