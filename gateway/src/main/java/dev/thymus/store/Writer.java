package dev.thymus.store;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store's thread. It commits whatever work is waiting as one transaction with one disk sync. It
 * syncs SQLite's log itself, after the commit, so that the lock is free for other processes in the
 * meantime and a transaction that only counted something need not wait for the disk.
 */
final class Writer {
  private static final int LARGEST_BATCH = 512;

  /**
   * A commit costs as much as several calls, so under load it pays to wait this long for company.
   */
  private static final long LINGER_NANOS = 250_000;

  private static final int MOST_LINGERS = 4;

  private final Sql sql;
  private final @Nullable FileChannel log;
  private final Executor completions;
  private final Queue<Job<?>> queue = new ConcurrentLinkedQueue<>();
  private final List<Store.Cache> caches = new CopyOnWriteArrayList<>();
  private final List<Consumer<Sql>> watchers = new CopyOnWriteArrayList<>();
  private final Thread thread = Thread.ofPlatform().name("store").daemon().unstarted(this::run);
  private volatile boolean idle;
  private volatile boolean closing;
  private volatile boolean announced;
  private boolean othersWrote;
  private long dataVersion = -1;
  private long lastWatch;

  private static final class Job<T> {
    final @Nullable Function<Sql, T> work;
    final Promise<T> promise = Promise.promise();
    @Nullable T result;
    @Nullable RuntimeException failure;

    Job(@Nullable Function<Sql, T> work) {
      this.work = work;
    }

    void run(Sql sql) {
      result = work == null ? null : work.apply(sql);
    }

    void complete() {
      promise.complete(result, failure);
    }
  }

  Writer(Sql sql, @Nullable FileChannel log, Executor completions) {
    this.sql = sql;
    this.log = log;
    this.completions = completions;
    thread.start();
  }

  <T> Future<T> submit(Function<Sql, T> work) {
    return enqueue(new Job<>(work));
  }

  Future<Boolean> caughtUp() {
    return enqueue(new Job<Boolean>(null)).map(true);
  }

  void register(Store.Cache cache) {
    caches.add(cache);
  }

  void watch(Consumer<Sql> watcher) {
    watchers.add(watcher);
    announce();
    LockSupport.unpark(thread);
  }

  void announce() {
    announced = true;
  }

  void close() {
    closing = true;
    LockSupport.unpark(thread);
    try {
      thread.join();
      if (log != null) {
        log.close();
      }
    } catch (InterruptedException | IOException e) {
      throw new StoreException(e);
    }
    sql.close();
  }

  private <T> Future<T> enqueue(Job<T> job) {
    if (closing) {
      return Future.failedFuture(new StoreException("Thymus is shutting down"));
    }
    queue.add(job);
    if (idle) {
      idle = false;
      LockSupport.unpark(thread);
    }
    return job.promise.future();
  }

  private void run() {
    int lastSize = 0;
    while (!closing || !queue.isEmpty()) {
      idle = true;
      if (queue.isEmpty()) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Store.POLL_MILLIS));
      }
      idle = false;
      List<Job<?>> batch = new ArrayList<>();
      take(batch);
      for (int i = 0; i < MOST_LINGERS && lastSize > 1 && !batch.isEmpty(); i++) {
        LockSupport.parkNanos(LINGER_NANOS);
        if (!take(batch)) {
          break;
        }
      }
      lastSize = batch.size();
      List<Job<?>> writing = batch.stream().filter(job -> job.work != null).toList();
      if (!writing.isEmpty()) {
        commit(writing);
      }
      runWatchers(writing.isEmpty() || writing.size() < batch.size());
      if (!batch.isEmpty()) {
        completions.execute(() -> complete(batch.iterator()));
      }
    }
  }

  /** A listener that throws must not leave the rest of the batch waiting for ever. */
  private void complete(Iterator<Job<?>> jobs) {
    try {
      while (jobs.hasNext()) {
        jobs.next().complete();
      }
    } finally {
      if (jobs.hasNext()) {
        completions.execute(() -> complete(jobs));
      }
    }
  }

  private boolean take(List<Job<?>> batch) {
    int before = batch.size();
    while (batch.size() < LARGEST_BATCH && !queue.isEmpty()) {
      batch.add(queue.remove());
    }
    return batch.size() > before;
  }

  private void commit(List<Job<?>> batch) {
    try {
      sql.updateWithoutSync("BEGIN IMMEDIATE");
    } catch (StoreException e) {
      batch.forEach(job -> job.failure = e);
      return;
    }
    try {
      noticeOthers();
      batch.forEach(job -> job.run(sql));
      caches.forEach(cache -> cache.beforeCommit(sql));
      sql.updateWithoutSync("COMMIT");
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      rollBack();
      if (batch.size() == 1) {
        batch.getFirst().failure =
            e instanceof RuntimeException failure ? failure : new StoreException(e.toString());
      } else {
        // One job's failure must not be its neighbours'.
        batch.forEach(job -> commit(List.of(job)));
      }
      return;
    }
    try {
      if (sql.takeNeedsSync() && log != null) {
        log.force(false);
      }
    } catch (IOException e) {
      batch.forEach(job -> job.failure = new StoreException(e));
    }
  }

  private void rollBack() {
    caches.forEach(Store.Cache::rolledBack);
    try {
      sql.script("ROLLBACK");
    } catch (StoreException _) {
      // SQLite has rolled back by itself, as it does when the disk is full.
    }
  }

  private void noticeOthers() {
    long version = sql.pragma("data_version");
    if (version != dataVersion) {
      dataVersion = version;
      othersWrote = true;
      caches.forEach(Store.Cache::othersWrote);
    }
  }

  private void runWatchers(boolean lookNow) {
    try {
      if (lookNow) {
        noticeOthers();
      }
      long now = System.nanoTime();
      if (announced
          || (othersWrote
              && (lookNow || now - lastWatch > TimeUnit.MILLISECONDS.toNanos(Store.POLL_MILLIS)))) {
        announced = false;
        othersWrote = false;
        lastWatch = now;
        watchers.forEach(watcher -> watcher.accept(sql));
      }
    } catch (StoreException _) {
      announced = true; // Look again at the next poll.
    }
  }
}
