package dev.thymus.cli;

import dev.thymus.config.Version;
import picocli.CommandLine.Command;

@Command(description = "Print the version.")
record VersionCommand(ThymusCommand top) implements Runnable {
  @Override
  public void run() {
    top.say("thymus " + Version.NUMBER);
  }
}
