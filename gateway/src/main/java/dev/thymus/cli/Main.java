package dev.thymus.cli;

import dev.thymus.config.ConfigSource;
import dev.thymus.config.UsageException;
import dev.thymus.log.Printable;
import dev.thymus.store.StoreException;
import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * The entry point. Exit status: 0 fine, 1 a finding or a failed check, 2 wrong usage or
 * configuration.
 */
public final class Main {
  static final int FINDING = 1;
  static final int WRONG_USAGE = 2;

  private Main() {}

  public static void main(String[] args) {
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)),
            false,
            StandardCharsets.UTF_8);
    PrintStream err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    // Whatever a library prints must not land in the middle of the protocol.
    System.setOut(err);
    int status = run(List.of(args), new Host(System.getenv(), System.in, out, err, atTerminal()));
    out.flush();
    System.exit(status);
  }

  public static int run(List<String> args, Host host) {
    // Clients wait on this form at every start, so it does without the time that the full parser
    // takes.
    if (args.size() == 4 && args.subList(0, 3).equals(List.of("run", "--stdio", "--config"))) {
      return reporting(
          host,
          () ->
              Serving.stdio(
                  ConfigSource.find(Path.of(args.get(3)), false, host.environment()), host, false));
    }
    return ThymusCommand.execute(args, host);
  }

  private static boolean atTerminal() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }

  static int reporting(Host host, Callable<Integer> command) {
    try {
      return command.call();
    } catch (UsageException | StoreException e) {
      host.out().flush();
      host.err().println("thymus: " + Printable.line(String.valueOf(e.getMessage())));
      return WRONG_USAGE;
    } catch (Exception e) {
      e.printStackTrace(host.err());
      return WRONG_USAGE;
    }
  }
}
