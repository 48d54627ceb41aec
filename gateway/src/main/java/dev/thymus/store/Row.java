package dev.thymus.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/** The current row of a query. Columns are read by name; SQL's null reads as "", 0 or no bytes. */
public final class Row {
  private final ResultSet results;

  Row(ResultSet results) {
    this.results = results;
  }

  public String text(String column) {
    try {
      return Objects.requireNonNullElse(results.getString(column), "");
    } catch (SQLException e) {
      throw new StoreException(e);
    }
  }

  public long number(String column) {
    try {
      return results.getLong(column);
    } catch (SQLException e) {
      throw new StoreException(e);
    }
  }

  public byte[] bytes(String column) {
    try {
      return Objects.requireNonNullElse(results.getBytes(column), new byte[0]);
    } catch (SQLException e) {
      throw new StoreException(e);
    }
  }
}
