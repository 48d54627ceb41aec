package dev.thymus.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Serve the console from the store, with no gateway or upstream running.")
record TraceCommand(ThymusCommand top) implements Callable<Integer> {
  @Override
  public Integer call() throws InterruptedException {
    try (Gateway gateway = Serving.start(top.config(), top.host, false)) {
      gateway.serveConsole(true);
      Invitation.to(gateway, gateway.consoleUrl()).print(top.host);
      untilStopped(gateway);
    }
    return 0;
  }

  static void untilStopped(Gateway gateway) throws InterruptedException {
    gateway.log().info("Console: " + gateway.consoleUrl() + " - press Ctrl-C to stop");
    Serving.untilStopped();
  }
}
