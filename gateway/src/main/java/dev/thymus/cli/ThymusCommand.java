package dev.thymus.cli;

import dev.thymus.config.Config;
import dev.thymus.config.ConfigSource;
import dev.thymus.config.UsageException;
import dev.thymus.config.Version;
import dev.thymus.log.Printable;
import dev.thymus.runner.Ledger;
import dev.thymus.store.Store;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top of the command line. With no command it starts as gsep-mcp does. */
@Command(
    name = "thymus",
    description = "A security gateway for AI agents.",
    version = "thymus " + Version.NUMBER,
    footer =
        "%nExit status: 0 fine, 1 a finding or a failed check, 2 wrong usage or configuration.")
final class ThymusCommand implements Callable<Integer> {
  final Host host;
  private final CommandLine parser;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The configuration file.")
  @Nullable Path configFile;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Print the version.")
  boolean version;

  @Option(names = "--http", description = "With no command: serve HTTP on port 3100, not stdio.")
  boolean http;

  /**
   * Not a lambda: one that implements an interface of picocli's crashes the JVM's ahead-of-time
   * linker.
   */
  private record Reporter(Host host) implements CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleExecutionException(
        Exception cause, CommandLine command, CommandLine.ParseResult parsed) {
      return Main.reporting(
          host,
          () -> {
            throw cause;
          });
    }
  }

  private ThymusCommand(Host host) {
    this.host = host;
    parser = new CommandLine(this);
  }

  static int execute(List<String> args, Host host) {
    if (!args.isEmpty() && args.getFirst().equals("help")) {
      return execute(Stream.concat(args.stream().skip(1), Stream.of("--help")).toList(), host);
    }
    ThymusCommand top = new ThymusCommand(host);
    Map<String, Supplier<Object>> commands = top.commands();
    // Reading a command's annotations is slow, so only the one that is named is read.
    boolean named = !args.isEmpty() && commands.containsKey(args.getFirst());
    commands.forEach(
        (name, command) -> {
          if (named ? name.equals(args.getFirst()) : !args.isEmpty() || host.terminal()) {
            top.parser.addSubcommand(name, command.get());
          }
        });
    return top.parser
        .setOut(new PrintWriter(host.out(), true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(host.err(), true, StandardCharsets.UTF_8))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(new Reporter(host))
        .execute(args.toArray(String[]::new));
  }

  private Map<String, Supplier<Object>> commands() {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("demo", () -> new DemoCommand(this));
    commands.put("init", () -> new InitCommand(this));
    commands.put("run", () -> new RunCommand(this));
    commands.put("open", () -> new OpenCommand(this));
    commands.put("trace", () -> new TraceCommand(this));
    commands.put("keygen", () -> new KeygenCommand(this));
    commands.put("keys", () -> new KeysCommand(this));
    commands.put("audit", () -> new AuditCommand(this));
    commands.put("approvals", () -> new ApprovalsCommand(this));
    commands.put("conversations", () -> new ConversationsCommand(this));
    commands.put("tools", () -> new ToolsCommand(this));
    commands.put("policy", () -> new PolicyCommand(this));
    commands.put("scan", () -> new ScanCommand(this));
    commands.put("genome", () -> new GenomeCommand(this));
    commands.put("version", () -> new VersionCommand(this));

    return commands;
  }

  /** The file that was named, or the default one. */
  ConfigSource source(boolean searchHere) {
    return ConfigSource.find(configFile, searchHere, host.environment());
  }

  Config config() {
    return source(true).load();
  }

  /** Opens the store for a command that needs no gateway. */
  Ledger ledger(Config config) {
    return Ledger.on(Store.open(config.storage(), Runnable::run), InstantSource.system());
  }

  void complain(String problem) {
    host.out().flush();
    host.err().println("thymus: " + Printable.line(problem));
  }

  /** Prints one line in which nothing can steer the terminal. */
  void say(String line) {
    host.out().println(Printable.line(line));
  }

  @Override
  public Integer call() throws InterruptedException {
    String transport =
        http ? "http" : host.environment().getOrDefault("GSEP_TRANSPORT", "").strip();
    if (transport.equalsIgnoreCase("http")) {
      return Serving.http(source(true).inGsepForm(), host, false);
    } else if (!transport.isEmpty() && !transport.equalsIgnoreCase("stdio")) {
      throw new UsageException("GSEP_TRANSPORT must be stdio or http, not \"" + transport + "\"");
    } else if (transport.isEmpty() && host.terminal()) {
      parser.usage(parser.getOut());
      return 0;
    }
    return Serving.stdio(source(false), host, false);
  }
}
