package dev.thymus.cli;

import dev.thymus.console.SignIn;
import dev.thymus.store.PrivateFiles;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** A one-time link to the console, on its way to a person. It never goes to the log. */
record Invitation(String link) {
  static final String TERMS =
      "It works once, within " + SignIn.LINK_LIFETIME.toMinutes() + " minutes";

  static Invitation to(Gateway gateway, String consoleUrl) {
    return new Invitation(SignIn.link(gateway.ledger(), consoleUrl));
  }

  /** A script gets the link alone. */
  void print(Host host) {
    if (host.terminal()) {
      host.out().println("Sign in to the console with this link. " + TERMS + ":");
    }
    host.out().println(link);
    host.out().flush();
  }

  /** Goes by way of a private file, since every user of the machine can read a command line. */
  void openBrowser(Gateway gateway) {
    Path page = gateway.config().storage().dataFolder().resolve("thymus-sign-in.html");
    String system = System.getProperty("os.name");
    String opener =
        system.startsWith("Mac") ? "open" : system.startsWith("Windows") ? "explorer" : "xdg-open";
    try {
      Files.deleteIfExists(page);
      Files.writeString(
          PrivateFiles.create(page),
          "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=" + link + "\">\n");
      new ProcessBuilder(opener, page.toString())
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      gateway
          .log()
          .info("no browser could be started, so open the link yourself: " + e.getMessage());
    }
  }
}
