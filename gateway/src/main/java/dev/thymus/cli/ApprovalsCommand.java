package dev.thymus.cli;

import dev.thymus.approval.Allowances;
import dev.thymus.approval.Answer;
import dev.thymus.approval.Approval;
import dev.thymus.approval.Approvals;
import dev.thymus.approval.Evidence;
import dev.thymus.config.UsageException;
import dev.thymus.runner.Ledger;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Answer the calls that wait for a person.")
record ApprovalsCommand(ThymusCommand top) {
  @Command(description = "List the pending requests, grouped by conversation and tool.")
  void list(@Option(names = "--json", description = "Print JSON Lines.") boolean json) {
    try (Ledger ledger = top.ledger(top.config())) {
      List<Approval> pending =
          ledger.store().read(sql -> Approvals.pending(sql, ledger.clock().instant()));
      if (json) {
        pending.forEach(approval -> Table.printJson(top.host.out(), approval.toJson()));
        return;
      }
      for (Approval approval : pending) {
        top.say(approval.id() + "  expires " + approval.expires().truncatedTo(ChronoUnit.SECONDS));
        Evidence.lines(approval, 100_000).forEach(line -> top.say("  " + line));
      }
      top.say(
          pending.isEmpty()
              ? "No pending approvals."
              : "Answer with `thymus approvals approve ID [--always]` or `thymus approvals deny ID`.");
    }
  }

  @Command(description = "Let the call run, once.")
  void approve(
      @Parameters(paramLabel = "ID") String id,
      @Option(
              names = "--always",
              description = "Also always allow its destinations or, if it has none, its tool.")
          boolean always,
      @Option(
              names = "--always-tool",
              description = "Also always allow its tool, whatever the destination.")
          boolean alwaysTool,
      @Option(names = "--fresh-start", description = "Also clear the conversation's taint.")
          boolean freshStart) {
    if ((always ? 1 : 0) + (alwaysTool ? 1 : 0) + (freshStart ? 1 : 0) > 1) {
      throw new UsageException("choose one of --always, --always-tool and --fresh-start");
    }
    answer(
        List.of(id),
        approval ->
            freshStart
                ? Answer.FRESH_START
                : always && !approval.destinations().isEmpty()
                    ? Answer.ALWAYS_DESTINATION
                    : always || alwaysTool ? Answer.ALWAYS_TOOL : Answer.ONCE);
  }

  @Command(description = "Refuse calls.")
  void deny(
      @Parameters(paramLabel = "ID", arity = "0..*") @Nullable List<String> ids,
      @Option(names = "--all", description = "Refuse every pending request.") boolean all) {
    if (all == (ids != null)) {
      throw new UsageException("name the requests to deny, or give --all");
    }
    answer(ids == null ? List.of() : ids, _ -> Answer.DENY);
  }

  @Command(description = "List what people have said to always allow.")
  void always(@Option(names = "--json", description = "Print JSON Lines.") boolean json) {
    try (Ledger ledger = top.ledger(top.config())) {
      Table.print(
          top.host.out(),
          ledger.store().read(Allowances::list).stream().map(Allowances.Held::toJson).toList(),
          json,
          "Nothing is always allowed.",
          List.of("PRINCIPAL", "KIND", "VALUE"),
          held ->
              List.of(held.text("principal", ""), held.text("kind", ""), held.text("value", "")));
    }
  }

  @Command(description = "Stop always allowing a destination or tool.")
  void forget(@Parameters(paramLabel = "VALUE") String value) {
    try (Ledger ledger = top.ledger(top.config())) {
      List<Allowances.Held> matching =
          ledger.store().read(Allowances::list).stream()
              .filter(held -> held.allowance().value().equals(value))
              .toList();
      if (matching.isEmpty()) {
        throw new UsageException(value + " is not always allowed; see `thymus approvals always`");
      }
      for (Allowances.Held held : matching) {
        ledger
            .store()
            .change(sql -> ledger.allowances().remove(sql, held, "cli", ledger.clock().instant()))
            .await();
        top.say("Principal " + held.principal() + " no longer has " + value + " always allowed.");
      }
    }
  }

  /** No ids means every pending request. */
  private void answer(List<String> ids, Function<Approval, Answer> choose) {
    try (Ledger ledger = top.ledger(top.config())) {
      for (String id :
          ids.isEmpty()
              ? ledger
                  .store()
                  .read(sql -> Approvals.pending(sql, ledger.clock().instant()))
                  .stream()
                  .map(Approval::id)
                  .toList()
              : ids) {
        Answer answer =
            ledger.store().read(sql -> Approvals.get(sql, id)).map(choose).orElse(Answer.ONCE);
        Approval approval = ledger.store().transact(sql -> ledger.answer(sql, id, answer, "cli"));
        top.say(
            (answer == Answer.DENY ? "Denied " : "Approved ")
                + id
                + " ("
                + approval.tool()
                + ")"
                + (answer == Answer.DENY ? "" : ": " + answer.label())
                + ".");
      }
    }
  }
}
