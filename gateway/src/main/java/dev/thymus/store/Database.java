package dev.thymus.store;

import dev.thymus.config.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.SQLiteConfig;

/** Opens the SQLite file and brings its schema up to date. */
final class Database {
  /** The number of the last script under {@code migrations}. */
  static final int SCHEMA_VERSION = 1;

  /** "Thym", which SQLite keeps at byte 68 of the file. */
  private static final int APPLICATION_ID = 0x5468796d;

  private static final int APPLICATION_ID_OFFSET = 68;

  /** Usual records fill pages of this size well, and leave a third of smaller ones empty. */
  private static final int PAGE_BYTES = 8192;

  private static final int LOCK_WAIT_MILLIS = 10_000;

  static {
    NativeLibrary.locate();
  }

  private Database() {}

  /** Creates the file, or makes sure that it is Thymus's own without letting SQLite near it. */
  static void claim(Path file) throws IOException {
    PrivateFiles.touch(file);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] header = in.readNBytes(APPLICATION_ID_OFFSET + Integer.BYTES);
      boolean ours =
          header.length == APPLICATION_ID_OFFSET + Integer.BYTES
              && ByteBuffer.wrap(header).getInt(APPLICATION_ID_OFFSET) == APPLICATION_ID;
      if (header.length > 0 && !ours) {
        throw new UsageException(
            file
                + " is another program's file, and was left untouched. Point audit_db at a new file, or remove that line.");
      }
    }
  }

  static Sql connect(String location) {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(LOCK_WAIT_MILLIS);
    config.setGetGeneratedKeys(false);
    try {
      return new Sql(config.createConnection("jdbc:sqlite:" + location));
    } catch (SQLException e) {
      throw new StoreException(e);
    }
  }

  static void migrate(Sql sql) throws IOException {
    if (sql.pragma("user_version") != SCHEMA_VERSION) {
      sql.script("PRAGMA page_size = " + PAGE_BYTES + "; BEGIN IMMEDIATE");
      long version = sql.pragma("user_version");
      if (version > SCHEMA_VERSION) {
        throw new UsageException(
            "the store has format %d, from a newer Thymus; this one reads up to format %d. Upgrade Thymus."
                .formatted(version, SCHEMA_VERSION));
      }
      while (version++ < SCHEMA_VERSION) {
        try (InputStream script =
            Objects.requireNonNull(
                Database.class.getResourceAsStream("migrations/" + version + ".sql"))) {
          sql.script(new String(script.readAllBytes(), StandardCharsets.UTF_8));
        }
      }
      sql.script(
          "PRAGMA application_id = "
              + APPLICATION_ID
              + "; PRAGMA user_version = "
              + SCHEMA_VERSION
              + "; COMMIT");
    }
    useWriteAheadLog(sql);
  }

  /** Changing the journal does not wait for locks, so processes that start together take turns. */
  private static void useWriteAheadLog(Sql sql) {
    for (int attempt = 1; ; attempt++) {
      try {
        sql.script(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 2000");
        return;
      } catch (StoreException e) {
        if (attempt == 200) {
          throw e;
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }
}
