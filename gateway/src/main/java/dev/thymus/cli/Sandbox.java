package dev.thymus.cli;

import dev.thymus.config.ConfigSource;
import dev.thymus.demo.SampleServers;
import dev.thymus.demo.ScriptedAgent;
import dev.thymus.log.Log;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A real gateway before the sample servers, on free ports and in a temporary folder. It sees
 * nothing of the user's configuration or environment.
 */
final class Sandbox implements AutoCloseable {
  private static final String PRINCIPAL = "assistant";

  private final Path folder;
  private final EventLoop outside;
  private final SampleServers servers;
  private final Gateway gateway;
  private final ScriptedAgent agent;

  Sandbox(PrintStream err) throws IOException {
    outside = new EventLoop(new Log(err, Log.Level.INFO, UnaryOperator.identity()));
    servers = outside.await(() -> SampleServers.start(outside.vertx()));
    folder = Files.createTempDirectory("thymus-demo-");
    Path file = Files.writeString(folder.resolve(ConfigSource.FILE_NAME), configuration(servers));
    Map<String, String> environment = Map.of("HOME", folder.toString(), "GSEP_LOG_LEVEL", "silent");
    gateway = new Gateway(new ConfigSource(file, environment, false).load(), err, false);
    gateway.startUpstreams();
    gateway.serveConsole(false);
    String key =
        gateway
            .ledger()
            .store()
            .transact(sql -> gateway.ledger().keys().issue(sql, PRINCIPAL, "demo"));
    agent =
        new ScriptedAgent(
            outside.vertx(), gateway.serveHttp().url() + "/mcp", key, "pricing-research");
  }

  SampleServers servers() {
    return servers;
  }

  Gateway gateway() {
    return gateway;
  }

  ScriptedAgent agent() {
    return agent;
  }

  synchronized boolean isClosed() {
    return !Files.exists(folder);
  }

  @Override
  public synchronized void close() {
    if (isClosed()) {
      return;
    }
    gateway.close();
    outside.vertx().close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String configuration(SampleServers servers) {
    return """
      listen: 127.0.0.1:0
      admin_listen: 127.0.0.1:0
      data_dir: data
      upstreams: %s
      principals: [{ name: %s }]
      policy:
        block_sinks_when_tainted: unless_vouched
        untrusted_sources: [auto, "!notes_*"]
        trusted_destinations: ["*@corp.example"]
        approval_wait_seconds: 0
        approval_timeout_seconds: 86400
      """
        .formatted(servers.upstreams(), PRINCIPAL);
  }
}
