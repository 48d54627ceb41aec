package dev.thymus.store;

import dev.thymus.config.Config;
import dev.thymus.config.UsageException;
import io.vertx.core.Future;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The shared truth. All work that changes it runs on one thread, inside a transaction that no other
 * process can enter, so a decision and its changes are one step.
 */
public final class Store implements AutoCloseable {
  /** How often an idle process looks for what others have written. */
  public static final int POLL_MILLIS = 100;

  private final String location;
  private final MasterKey key;
  private final Writer writer;
  private @Nullable Sql reader;

  /** Something that keeps part of the store in memory. It is called on the store's thread. */
  public interface Cache {
    /** Another process has written, so what was read before must be checked. */
    void othersWrote();

    /** What was changed in memory since the last commit never happened. */
    default void rolledBack() {
      othersWrote();
    }

    /** The last chance to write in this transaction. */
    default void beforeCommit(Sql sql) {}
  }

  private Store(String location, MasterKey key, Writer writer) {
    this.location = location;
    this.key = key;
    this.writer = writer;
  }

  /**
   * Opens or creates the store.
   *
   * @param completions where futures complete; a server passes its event loop
   */
  public static Store open(Config.Storage storage, Executor completions) {
    Path file = storage.database();
    try {
      Database.claim(file);
      MasterKey key = MasterKey.of(storage);
      String location = file.toUri().toString();
      Sql sql = Database.connect(location);
      Database.migrate(sql);
      checkKey(sql, key, storage);
      FileChannel log =
          FileChannel.open(Path.of(file.toRealPath() + "-wal"), StandardOpenOption.WRITE);
      return new Store(location, key, new Writer(sql, log, completions));
    } catch (IOException | StoreException e) {
      throw new UsageException(
          "cannot open the store "
              + file
              + ": "
              + (e instanceof StoreException ? e.getMessage() : e),
          e);
    }
  }

  /** A store that vanishes when closed, for trying a policy out. It has no {@link #read}. */
  public static Store inMemory() {
    Sql sql = Database.connect(":memory:");
    try {
      Database.migrate(sql);
    } catch (IOException e) {
      throw new StoreException(e);
    }
    return new Store(
        ":memory:", new MasterKey(Tokens.random(32)), new Writer(sql, null, Runnable::run));
  }

  private static void checkKey(Sql sql, MasterKey key, Config.Storage storage) {
    String fingerprint = key.sign("store", "fingerprint");
    if (sql.meta("master_key").isEmpty()) {
      sql.update(
          "INSERT INTO meta (name, value) VALUES ('master_key', ?) ON CONFLICT DO NOTHING",
          fingerprint);
    }
    if (!sql.meta("master_key").equals(fingerprint)) {
      throw new UsageException(
          "%s was written under another master key. Restore %s, or set THYMUS_MASTER_KEY to the key that it was made with."
              .formatted(storage.database(), storage.dataFolder().resolve(MasterKey.FILE_NAME)));
    }
  }

  public MasterKey key() {
    return key;
  }

  /**
   * Runs the work in the next transaction, and completes once that is on disk. If other work in the
   * same transaction fails it runs again, so it may change only the store and its caches.
   */
  public <T> Future<T> submit(Function<Sql, T> work) {
    return writer.submit(work);
  }

  /** As {@link #submit}, for work with no result. */
  public Future<Boolean> change(Consumer<Sql> work) {
    return submit(
        sql -> {
          work.accept(sql);
          return true;
        });
  }

  /** As {@link #submit}, for commands, which can wait. */
  public <T> T transact(Function<Sql, T> work) {
    return submit(work).await();
  }

  /** Reads one consistent view on a second connection, which holds no writer up. It blocks. */
  public synchronized <T> T read(Function<Sql, T> query) {
    if (reader == null) {
      reader = Database.connect(location);
    }
    reader.script("BEGIN");
    try {
      return query.apply(reader);
    } finally {
      reader.script("COMMIT");
    }
  }

  public void register(Cache cache) {
    writer.register(cache);
  }

  /**
   * Runs the watcher on the store's thread: soon, and then whenever another process has written or
   * this one has called {@link #announce}.
   */
  public void watch(Consumer<Sql> watcher) {
    writer.watch(watcher);
  }

  /** Called from inside work that changed something that is watched. */
  public void announce() {
    writer.announce();
  }

  /** Completes once the watchers have seen all that was committed before this call. */
  public Future<Boolean> caughtUp() {
    return writer.caughtUp();
  }

  /** Waits until every running process has had time to see what was committed. */
  public void awaitOthers() {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(3L * POLL_MILLIS));
  }

  /** Finishes the work that is waiting, then closes. */
  @Override
  public synchronized void close() {
    if (reader != null) {
      reader.close();
    }
    writer.close();
  }
}
