package dev.thymus.lab.bench;

import dev.thymus.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Thymus as a user runs it, through its launcher, in a home folder of its own. */
final class Installation {
  private static final Pattern ENDPOINT = Pattern.compile("MCP endpoint: (http://\\S+/mcp)");
  private static final Pattern SETTING =
      Pattern.compile(".*_API_KEY|.*_BASE_URL|OLLAMA_HOST|GSEP_.*|THYMUS_.*");
  private static final Set<String> INHERITED = Set.of("PATH", "JAVA_HOME", "THYMUS_JAVA_OPTS");

  private final Path launcher;
  private final Path home;
  private final Path configuration;
  private final URI provider;

  /** The provider is a local server that stands where a model would be looked for. */
  Installation(Path launcher, Path home, String yaml, URI provider) throws IOException {
    this.launcher = launcher;
    this.home = home;
    this.configuration = Files.writeString(home.resolve("thymus.yaml"), yaml);
    this.provider = provider;
  }

  /** Lets the launcher rebuild, which needs the user's own Maven set-up and must not be timed. */
  static void build(Path launcher, URI provider) throws IOException, InterruptedException {
    ProcessBuilder version = new ProcessBuilder(launcher.toString(), "version");
    version.environment().keySet().removeIf(SETTING.asMatchPredicate());
    version.environment().put("OLLAMA_HOST", provider.toString());
    Service.output(version);
  }

  static URI awaitEndpoint(Service service) throws IOException, InterruptedException {
    return URI.create(service.awaitLog(ENDPOINT));
  }

  ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(launcher.toString());
    command.addAll(List.of("--config", configuration.toString()));
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().keySet().retainAll(INHERITED);
    builder
        .environment()
        .putAll(Map.of("HOME", home.toString(), "OLLAMA_HOST", provider.toString()));
    return builder;
  }

  String newKey(String principal) throws IOException, InterruptedException {
    return Service.output(command("keygen", "--name", principal)).strip();
  }

  Service serve() throws IOException {
    return new Service(command("run"), log());
  }

  Path log() {
    return home.resolve("log");
  }

  /** Verifies the audit chain, then counts its records that match. */
  long auditRecords(Predicate<Json> wanted) throws IOException, InterruptedException {
    Service.output(command("audit", "verify"));
    Process export =
        command("audit", "--json", "--limit", "0")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader records = export.inputReader()) {
      return records.lines().map(Json::parse).filter(wanted).count();
    }
  }
}
