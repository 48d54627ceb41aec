package dev.thymus.cli;

import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The genome that a command is about. */
final class Named {
  @Parameters(index = "0", paramLabel = "ID")
  String id = "";

  @Option(names = "--principal", paramLabel = "P", description = "Whose genome it is.")
  String principal = "";
}
