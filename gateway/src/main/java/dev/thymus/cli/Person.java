package dev.thymus.cli;

import dev.thymus.config.UsageException;
import dev.thymus.genomes.UserData;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The application's user that a command is about. */
final class Person {
  @Parameters(paramLabel = "USER")
  String user = "";

  @Option(
      names = "--principal",
      paramLabel = "P",
      required = true,
      description = "Whose user it is.")
  String principal = "";

  UserData data() {
    if (user.isEmpty()) {
      throw new UsageException("the user's id is empty");
    }
    return new UserData(principal, user);
  }
}
