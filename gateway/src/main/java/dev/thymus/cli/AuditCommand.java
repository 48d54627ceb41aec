package dev.thymus.cli;

import dev.thymus.audit.AuditQuery;
import dev.thymus.audit.AuditQuery.Field;
import dev.thymus.audit.AuditRecord;
import dev.thymus.audit.Entry;
import dev.thymus.audit.Verification;
import dev.thymus.config.UsageException;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Printable;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Store;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Read the audit trail, oldest first. In filters, * stands for anything.")
final class AuditCommand implements Callable<Integer> {
  private final ThymusCommand top;

  @Option(names = "--json", description = "Print JSON Lines.")
  boolean json;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The last N records (default 50); 0 is everything.")
  long limit = 50;

  @Option(names = "--follow", description = "Keep printing new records.")
  boolean follow;

  @Option(names = "--principal")
  String principal = "";

  @Option(names = "--conversation")
  String conversation = "";

  @Option(names = "--door")
  String door = "";

  @Option(names = "--event", description = "call, result, approval, reset, pin, key, ...")
  String event = "";

  @Option(names = "--tool")
  String tool = "";

  @Option(names = "--decision", description = "allow, approve or deny.")
  String decision = "";

  @Option(names = "--rule")
  String rule = "";

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "A UTC date or time, or an age such as 30m, 12h or 7d.")
  String since = "";

  @Option(names = "--until", paramLabel = "TIME")
  String until = "";

  AuditCommand(ThymusCommand top) {
    this.top = top;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (limit < 0) {
      throw new UsageException("--limit must be 0 or more");
    }
    if (!List.of("", "allow", "approve", "deny").contains(decision)) {
      throw new UsageException(
          "--decision must be allow, approve or deny; to filter by cause, use --rule");
    }
    AuditQuery query =
        Times.within(AuditQuery.ALL, since, until, Instant.now())
            .where(Field.PRINCIPAL, principal)
            .where(Field.CONVERSATION, conversation)
            .where(Field.DOOR, door)
            .where(Field.EVENT, event)
            .where(Field.TOOL, tool)
            .where(Field.DECISION, decision)
            .where(Field.RULE, rule);
    try (Ledger ledger = top.ledger(top.config())) {
      long seen = query.forEach(ledger.store(), limit, this::print);
      // Checking for an error flushes, and notices a reader that has gone.
      while (follow && !top.host.out().checkError()) {
        Thread.sleep(Store.POLL_MILLIS);
        seen = query.after(seen).forEach(ledger.store(), 0, this::print);
      }
    }
    return 0;
  }

  @Command(description = "Check that no record was changed, removed or reordered.")
  int verify() {
    try (Ledger ledger = top.ledger(top.config())) {
      Verification outcome = Verification.of(ledger.store());
      top.say(
          outcome.intact()
              ? "OK: the chain of " + outcome.good() + " records is intact."
              : "FAIL: " + outcome.problem() + ".");
      return outcome.intact() ? 0 : Main.FINDING;
    }
  }

  private void print(AuditRecord record) {
    JsonObject whole = record.toJson();
    if (json) {
      Table.printJson(top.host.out(), whole);
      return;
    }
    Entry entry = record.entry();
    String about =
        !entry.reason().isEmpty()
            ? (entry.rule().isEmpty() ? "" : entry.rule() + ": ") + entry.reason()
            : whole.has("arguments") ? String.valueOf(whole.get("arguments")) : "";
    top.say(
        "%6d  %s  %-10s %-18s %-8s %-24s %-7s %s%s"
            .formatted(
                record.seq(),
                entry.time().truncatedTo(ChronoUnit.SECONDS),
                entry.principal(),
                entry.conversation(),
                entry.event(),
                entry.tool(),
                entry.decision(),
                whole.isTrue("taints") ? "[taints] " : "",
                Printable.line(about, 200))
            .stripTrailing());
  }
}
