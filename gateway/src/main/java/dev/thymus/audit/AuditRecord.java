package dev.thymus.audit;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import dev.thymus.store.Row;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HexFormat;

/** An entry at its place in the chain. */
public record AuditRecord(long seq, Entry entry, byte[] hash) {
  static AuditRecord read(Row row) {
    return new AuditRecord(
        row.number("seq"),
        new Entry(
            Instant.ofEpochMilli(row.number("time")),
            row.text("principal"),
            row.text("conversation"),
            row.text("door"),
            row.text("event"),
            row.text("tool"),
            row.text("decision"),
            row.text("rule"),
            row.text("reason"),
            row.bytes("detail")),
        row.bytes("hash"));
  }

  /** The exported form: the columns, then the detail's fields, then the hash. */
  public JsonObject toJson() {
    JsonObject json =
        Json.object(
            "seq",
            seq,
            "time",
            entry.time().toString(),
            "principal",
            entry.principal(),
            "conversation",
            entry.conversation(),
            "door",
            entry.door(),
            "event",
            entry.event(),
            "tool",
            entry.tool(),
            "decision",
            entry.decision(),
            "rule",
            entry.rule(),
            "reason",
            entry.reason());
    return json.withAll(detail()).withAll(json).with("hash", HexFormat.of().formatHex(hash));
  }

  /** A damaged record is still shown: that is when someone most wants to see it. */
  private JsonObject detail() {
    try {
      return entry.parsedDetail() instanceof JsonObject object ? object : JsonObject.EMPTY;
    } catch (MalformedJsonException e) {
      return Json.object("damaged", new String(entry.detail(), StandardCharsets.UTF_8));
    }
  }
}
