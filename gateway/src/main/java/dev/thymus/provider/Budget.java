package dev.thymus.provider;

import dev.thymus.config.Models;
import dev.thymus.store.Sql;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A principal's tokens in a UTC day. They are counted only where there is a limit. */
public record Budget(String principal, long limit, LocalDate day) {
  public static Budget of(Models models, String principal, Instant now) {
    return new Budget(
        principal,
        models.quotaOf(principal).tokensPerDay(),
        LocalDate.ofInstant(now, ZoneOffset.UTC));
  }

  public boolean limited() {
    return limit > 0;
  }

  /** Null while there are tokens left. */
  public @Nullable ModelException refusal(Sql sql) {
    long spent =
        limited()
            ? sql.first(
                    "SELECT tokens FROM token_usage WHERE principal = ? AND day = ?",
                    row -> row.number("tokens"),
                    principal,
                    day.toEpochDay())
                .orElse(0L)
            : -1;
    return spent < limit
        ? null
        : new ModelException(
            403,
            "rate.tokens_per_day",
            "%s has used %d tokens today, and its budget is %d. It starts afresh at 00:00 UTC, or an operator can raise tokens_per_day."
                .formatted(principal, spent, limit));
  }

  public void spend(Sql sql, Usage usage) {
    if (limited()) {
      sql.updateWithoutSync(
          """
          INSERT INTO token_usage (principal, day, tokens) VALUES (?, ?, ?)
          ON CONFLICT (principal, day) DO UPDATE SET tokens = token_usage.tokens + excluded.tokens""",
          principal,
          day.toEpochDay(),
          usage.total());
    }
  }
}
