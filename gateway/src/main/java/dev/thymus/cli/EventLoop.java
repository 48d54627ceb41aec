package dev.thymus.cli;

import dev.thymus.log.Log;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The single thread on which all of a gateway's own state lives, so that none of it needs a lock.
 */
public final class EventLoop implements Executor {
  private final Vertx vertx;
  private final Context context;

  EventLoop(Log log) {
    // The system's resolver knows of VPNs and local names, and costs nothing at start-up.
    System.setProperty("vertx.disableDnsResolver", "true");
    System.setProperty("vertx.disableWebsockets", "true");
    System.setProperty("vertx.disableMetrics", "true");
    // Netty would look through the network interfaces for one, and complain if there is none.
    System.setProperty("io.netty.machineId", "02:00:00:00:00:01");
    System.setProperty("vertx.disableContextTimings", "true");
    System.setProperty("io.netty.leakDetection.level", "disabled");
    VertxOptions options =
        new VertxOptions()
            .setEventLoopPoolSize(1)
            .setWorkerPoolSize(Math.max(4, Runtime.getRuntime().availableProcessors()))
            .setUseDaemonThread(true)
            .setBlockedThreadCheckInterval(TimeUnit.HOURS.toMillis(1))
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false));
    vertx = Vertx.vertx(options).exceptionHandler(log::fault);
    context = vertx.getOrCreateContext();
  }

  public Vertx vertx() {
    return vertx;
  }

  @Override
  public void execute(Runnable task) {
    context.runOnContext(_ -> task.run());
  }

  /** Reads something of the loop's from another thread. */
  public <T> T get(Supplier<T> value) {
    return await(() -> Future.succeededFuture(value.get()));
  }

  /** Runs the step on the loop and blocks for its outcome. */
  public <T> T await(Supplier<Future<T>> step) {
    Promise<T> outcome = Promise.promise();
    execute(() -> Future.succeededFuture().compose(_ -> step.get()).onComplete(outcome));
    return outcome.future().await();
  }
}
