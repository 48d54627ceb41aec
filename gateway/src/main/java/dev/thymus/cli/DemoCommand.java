package dev.thymus.cli;

import dev.thymus.demo.Story;
import dev.thymus.store.StoreException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Watch a scripted agent be injected and contained. Needs no key and no network.")
final class DemoCommand implements Callable<Integer> {
  private final ThymusCommand top;

  @Option(
      names = "--exit",
      description = "End after the story, with status 1 if containment failed.")
  boolean exit;

  DemoCommand(ThymusCommand top) {
    this.top = top;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Sandbox sandbox = new Sandbox(top.host.err())) {
      Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
      Story story =
          new Story(sandbox.agent(), sandbox.servers(), sandbox.gateway().ledger(), this::say);
      if (!story.tell()) {
        return Main.FINDING;
      }
      if (!exit) {
        invite(sandbox.gateway());
        stayUp(sandbox, story);
      }
    }
    return 0;
  }

  private void invite(Gateway gateway) {
    say("");
    say("The held calls wait for you in the console. Sign in with this link:");
    say("");
    say("  " + Invitation.to(gateway, gateway.consoleUrl()).link());
    say("");
    say(Invitation.TERMS + ". For another:");
    say("  thymus open --config " + gateway.config().file());
    say("Press Ctrl-C to stop, which removes the demo's data.");
  }

  private static void stayUp(Sandbox sandbox, Story story) throws InterruptedException {
    try {
      story.followAnswers();
    } catch (StoreException e) {
      // Ctrl-C closes the store under the story, which is no fault.
      if (!sandbox.isClosed()) {
        throw e;
      }
    }
    Serving.untilStopped();
  }

  private void say(String line) {
    top.say(line);
    top.host.out().flush();
  }
}
