package dev.thymus.cli;

import dev.thymus.audit.AuditQuery;
import dev.thymus.config.UsageException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/** Reads the times that {@code --since} and {@code --until} take. */
final class Times {
  private Times() {}

  static AuditQuery within(AuditQuery query, String since, String until, Instant now) {
    AuditQuery from = since.isEmpty() ? query : query.since(parse(since, now));
    return until.isEmpty() ? from : from.until(parse(until, now));
  }

  static Instant parse(String text, Instant now) {
    try {
      return text.matches("\\d{1,6}[smhd]")
          ? now.minus(Duration.parse((text.endsWith("d") ? "P" : "PT") + text))
          : Instant.parse(text.contains("T") ? text : text + "T00:00:00Z");
    } catch (DateTimeParseException e) {
      throw new UsageException(
          "\""
              + text
              + "\" is not a time; use 2027-06-30, 2027-06-30T12:00:00Z, or an age such as 12h",
          e);
    }
  }
}
