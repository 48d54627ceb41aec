package dev.thymus.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One connection and its prepared statements. One thread uses it at a time. */
public final class Sql implements AutoCloseable {
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private boolean needsSync;

  Sql(Connection connection) {
    this.connection = connection;
  }

  public <T> List<T> query(String sql, Function<Row, T> read, Object... values) {
    try (ResultSet results = bind(sql, values).executeQuery()) {
      List<T> rows = new ArrayList<>();
      for (Row row = new Row(results); results.next(); ) {
        rows.add(read.apply(row));
      }
      return rows;
    } catch (SQLException e) {
      throw failure(sql, e);
    }
  }

  public <T> Optional<T> first(String sql, Function<Row, T> read, Object... values) {
    return query(sql, read, values).stream().findFirst();
  }

  /** Changes rows, and has the commit wait for the disk. Returns how many changed. */
  public int update(String sql, Object... values) {
    needsSync = true;
    return updateWithoutSync(sql, values);
  }

  /**
   * For counters and times, which outlive a crash of the process but may be lost with the power.
   */
  public int updateWithoutSync(String sql, Object... values) {
    try {
      return bind(sql, values).executeUpdate();
    } catch (SQLException e) {
      throw failure(sql, e);
    }
  }

  /** The value kept under a name in the {@code meta} table, or "". */
  public String meta(String name) {
    return first("SELECT value FROM meta WHERE name = ?", row -> row.text("value"), name)
        .orElse("");
  }

  public void setMeta(String name, String value) {
    update(
        "INSERT INTO meta (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        name,
        value);
  }

  void script(String sql) {
    try (var statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw new StoreException(e);
    }
  }

  long pragma(String name) {
    return query("PRAGMA " + name, row -> row.number(name)).getFirst();
  }

  boolean takeNeedsSync() {
    boolean needed = needsSync;
    needsSync = false;
    return needed;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new StoreException(e);
    }
  }

  private PreparedStatement bind(String sql, Object[] values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  /** The driver finalises a statement that fails, so it is prepared again. */
  private StoreException failure(String sql, SQLException cause) {
    statements.remove(sql);
    return new StoreException(cause);
  }
}
