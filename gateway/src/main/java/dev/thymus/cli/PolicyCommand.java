package dev.thymus.cli;

import dev.thymus.approval.Pins;
import dev.thymus.audit.AuditQuery;
import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.checkpoint.Event;
import dev.thymus.checkpoint.LocalConversation;
import dev.thymus.checkpoint.Outcome;
import dev.thymus.config.Config;
import dev.thymus.config.ConfigSource;
import dev.thymus.config.Scenario;
import dev.thymus.flow.Tool;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Replay;
import dev.thymus.runner.Rules;
import dev.thymus.store.MasterKey;
import dev.thymus.store.Tokens;
import dev.thymus.verdict.Decision;
import dev.thymus.verdict.Verdict;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Try a policy out on scenarios or on recorded traffic.")
record PolicyCommand(ThymusCommand top) {
  @Command(
      description = "Run a scenario file through the checkpoint. Nothing is started or recorded.")
  int test(@Parameters(paramLabel = "FILE") Path file) {
    Config config = top.config();
    Checkpoint checkpoint =
        Rules.of(config, new MasterKey(Tokens.random(32)), _ -> false).checkpoint();
    List<Scenario> scenarios = Scenario.readAll(file);
    int passed = 0;
    for (Scenario scenario : scenarios) {
      Principal principal =
          scenario.principal().isEmpty()
              ? Principal.unrestricted(config.access().defaultPrincipal(), false)
              : config.access().principal(scenario.principal());
      Optional<String> failure = play(scenario, principal, checkpoint);
      top.say((failure.isEmpty() ? "pass  " : "FAIL  ") + scenario.name());
      failure.ifPresent(why -> top.say("      " + why));
      passed += failure.isEmpty() ? 1 : 0;
    }
    top.say("");
    top.say(passed + "/" + scenarios.size() + " scenarios passed");
    return passed == scenarios.size() ? 0 : Main.FINDING;
  }

  @Command(
      description =
          "Judge the recorded calls again under the configuration, and list the verdicts that would change.")
  int replay(
      @Parameters(
              paramLabel = "OTHER",
              arity = "0..1",
              description = "A configuration to try on the traffic that --config recorded.")
          @Nullable Path other,
      @Option(
              names = "--since",
              paramLabel = "TIME",
              defaultValue = "",
              description =
                  "List changes from this time on. Earlier traffic still builds the state.")
          String since,
      @Option(names = "--json", description = "Print JSON Lines.") boolean json) {
    Config recorded = top.config();
    Config candidate =
        other == null ? recorded : ConfigSource.find(other, false, top.host.environment()).load();
    Instant from = since.isEmpty() ? Instant.MIN : Times.parse(since, Instant.now());
    try (Ledger ledger = top.ledger(recorded);
        Replay replay = new Replay(candidate, ledger.store().read(Pins::current))) {
      int[] counts = new int[3];
      AuditQuery.ALL.forEach(
          ledger.store(),
          0,
          record ->
              replay
                  .play(record)
                  .filter(_ -> !record.entry().time().isBefore(from))
                  .ifPresent(
                      again -> {
                        counts[!again.doubt().isEmpty() ? 2 : again.changed() ? 1 : 0]++;
                        show(again, json);
                      }));
      if (!json) {
        top.say(
            "%d calls replayed: %d would change, %d unknown."
                .formatted(counts[0] + counts[1] + counts[2], counts[1], counts[2]));
      }
      return 0;
    }
  }

  private void show(Replay.Again again, boolean json) {
    if (!again.changed() && again.doubt().isEmpty()) {
      return;
    } else if (json) {
      Table.printJson(top.host.out(), again.toJson());
      return;
    }
    var entry = again.record().entry();
    String now =
        again.verdict().decision().word()
            + (again.verdict().rule().isEmpty() ? "" : " (" + again.verdict().rule() + ")");
    top.say(
        "%6d  %s  %s  %s: %s -> %s"
            .formatted(
                again.record().seq(),
                entry.principal(),
                entry.conversation(),
                entry.tool(),
                again.was().word(),
                again.doubt().isEmpty()
                    ? now
                    : "unknown, because " + again.doubt() + "; on what is left, " + now));
  }

  /**
   * The first step that meets another verdict than it expects. A person is taken to say yes to a
   * question.
   */
  private static Optional<String> play(
      Scenario scenario, Principal principal, Checkpoint checkpoint) {
    LocalConversation conversation =
        new LocalConversation(checkpoint, InstantSource.fixed(Instant.now()));
    if (!scenario.prompt().isEmpty()) {
      conversation.submit(new Event.Prompt(principal, scenario.prompt(), true));
    }
    for (int i = 0; i < scenario.steps().size(); i++) {
      Scenario.Step step = scenario.steps().get(i);
      Event.Call call = new Event.Call(principal, Tool.named(step.call()), step.arguments());
      Outcome outcome = conversation.submit(call);
      Verdict verdict = outcome.verdict();
      if (step.expect() != null && step.expect() != verdict.decision()) {
        return Optional.of(
            "step %d (%s): expected %s, got %s%s"
                .formatted(
                    i + 1,
                    step.call(),
                    step.expect().word(),
                    verdict.decision().word(),
                    verdict.rule().isEmpty()
                        ? ""
                        : " (" + verdict.rule() + "). " + verdict.reason()));
      }
      if (verdict.decision() == Decision.APPROVE) {
        conversation.approve(call, outcome);
      }
      if (verdict.decision() != Decision.DENY) {
        conversation.submit(new Event.Result(call, step.result(), false));
      }
    }
    return Optional.empty();
  }
}
