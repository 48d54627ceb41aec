package dev.thymus.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Sign a browser in to the console. If none is running, serve one.")
record OpenCommand(ThymusCommand top) implements Callable<Integer> {
  @Override
  public Integer call() throws InterruptedException {
    try (Gateway gateway = Serving.start(top.config(), top.host, false)) {
      String running = gateway.runningConsole();
      boolean serving = running.isEmpty() && gateway.serveConsole(true);
      Invitation invitation =
          Invitation.to(gateway, running.isEmpty() ? gateway.consoleUrl() : running + "/");
      invitation.print(top.host);
      if (top.host.terminal()) {
        invitation.openBrowser(gateway);
      }
      if (serving) {
        TraceCommand.untilStopped(gateway);
      }
    }
    return 0;
  }
}
