package dev.thymus.lab;

import dev.thymus.lab.bench.ProxyBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The lab's command line. */
@Command(
    name = "lab",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    subcommands = {
      CommandLine.HelpCommand.class,
      ProxyBenchmark.class,
    })
public final class Lab {
  private Lab() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new Lab()).execute(args));
  }
}
