package dev.thymus.cli;

import dev.thymus.config.Config;
import dev.thymus.runner.Ledger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Issue a key for a principal. It is printed once; only its hash is kept.")
final class KeygenCommand implements Runnable {
  private final ThymusCommand top;

  @Option(
      names = "--name",
      required = true,
      paramLabel = "PRINCIPAL",
      description = "A principal of the configuration.")
  String name = "";

  KeygenCommand(ThymusCommand top) {
    this.top = top;
  }

  @Override
  public void run() {
    Config config = top.config();
    String principal = config.access().principal(name).name();
    try (Ledger ledger = top.ledger(config)) {
      top.say(ledger.store().transact(sql -> ledger.keys().issue(sql, principal, "cli")));
    }
  }
}
