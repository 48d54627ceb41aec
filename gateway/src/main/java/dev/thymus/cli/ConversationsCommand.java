package dev.thymus.cli;

import dev.thymus.config.Config;
import dev.thymus.config.UsageException;
import dev.thymus.json.Json;
import dev.thymus.runner.Conversation;
import dev.thymus.runner.Ledger;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "See which conversations are tainted, and clear them.")
record ConversationsCommand(ThymusCommand top) {
  @Command(description = "List conversations, the most recent first.")
  void list(
      @Option(names = "--json", description = "Print JSON Lines.") boolean json,
      @Option(
              names = "--limit",
              paramLabel = "N",
              defaultValue = "0",
              description = "At most N; 0 is all.")
          long limit) {
    Config config = top.config();
    try (Ledger ledger = top.ledger(config)) {
      Table.print(
          top.host.out(),
          ledger.store().read(sql -> Conversation.list(sql, limit)).stream()
              .map(
                  row ->
                      row.toJson()
                          .with(
                              "sees_taint_of",
                              row.exposure().tainted()
                                  ? null
                                  : taintSource(ledger, config, row)
                                      .map(Conversation::id)
                                      .orElse(null)))
              .toList(),
          json,
          "No conversations yet.",
          List.of("ID", "PRINCIPAL", "LAST CALL", "STATE"),
          row ->
              List.of(
                  row.text("id", ""),
                  row.text("principal", ""),
                  row.text("last_call", ""),
                  state(row)));
    }
  }

  @Command(
      description =
          "Clear a conversation's taint. Do so once the agent's context no longer holds what it read.")
  void reset(@Parameters(paramLabel = "ID") String id) {
    Config config = top.config();
    try (Ledger ledger = top.ledger(config)) {
      List<Conversation> found = ledger.store().read(sql -> Conversation.withId(sql, id));
      if (found.size() != 1) {
        throw new UsageException(
            found.isEmpty()
                ? "there is no conversation " + id + "; see `thymus conversations list`"
                : id + " could be any of " + found.stream().map(Conversation::id).toList());
      }
      Conversation one = found.getFirst();
      ledger.store().change(sql -> ledger.reset(sql, one.principal(), one.name(), "cli")).await();
      top.say("Reset " + one.id() + ".");
      taintSource(ledger, config, one)
          .ifPresent(
              other ->
                  top.say(
                      "It still sees the taint of "
                          + other.id()
                          + "; reset that too to clear it."));
    }
  }

  private static Optional<Conversation> taintSource(
      Ledger ledger, Config config, Conversation row) {
    return ledger
        .store()
        .transact(
            sql ->
                Optional.ofNullable(
                    ledger
                        .conversations()
                        .taintSource(
                            sql,
                            row.principal(),
                            row.name(),
                            ledger.clock().instant(),
                            config.sharedTaintIdle())));
  }

  private static String state(Json row) {
    Json taint = row.child("tainted_by");
    return row.isTrue("tainted")
        ? "tainted by " + taint.text("tool", "") + " (record " + taint.whole("record", 0) + ")"
        : row.get("sees_taint_of") != null
            ? "sees the taint of " + row.text("sees_taint_of")
            : "clean";
  }
}
