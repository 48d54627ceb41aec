package dev.thymus.lab.bench;

import dev.thymus.json.Json;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What one MCP tool call costs through Thymus, nginx and mcp-proxy. */
@Command(
    name = "bench-proxy",
    description = {
      "Measures a tool call with a 1 KB answer through Thymus, nginx and mcp-proxy.",
      "Needs wrk, nginx and npm. THYMUS_JAVA_OPTS reaches Thymus's JVM."
    })
public final class ProxyBenchmark implements Callable<Integer> {
  /** In the order in which they run. */
  enum Row {
    NGINX,
    MCP_PROXY,
    THYMUS_HTTP,
    THYMUS_STDIO,
    THYMUS_EFFECTS,
    LAUNCH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final Path root = Path.of(System.getProperty("thymus.root", ".")).toAbsolutePath();
  private final Peers peers = new Peers(root);

  @Mixin private Meter meter = new Meter();

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "ROW",
      description = "Any of ${COMPLETION-CANDIDATES} (all).")
  private List<Row> rows = new ArrayList<>(List.of(Row.values()));

  @Option(names = "--launches", description = "Launches to time (${DEFAULT-VALUE}).")
  private int launches = 7;

  @Option(names = "--thymus", description = "The launcher to measure (this checkout's).")
  private Path launcher = root.resolve("thymus");

  @Option(
      names = "--scratch",
      description = "Where Thymus's data goes; its disk counts (lab/target).")
  private Path scratchParent = root.resolve("lab/target");

  @Override
  public Integer call() throws Exception {
    Vertx vertx =
        Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
    try (Scratch scratch = Scratch.under(scratchParent.toAbsolutePath())) {
      run(scratch, Notes.serveHttp(vertx));
      return 0;
    } catch (IOException failure) {
      System.err.println("bench-proxy: " + failure.getMessage());
      return 1;
    } finally {
      vertx.close().await();
    }
  }

  private void run(Scratch scratch, URI upstream) throws Exception {
    List<Row> chosen = rows.stream().distinct().sorted().toList();
    if (chosen.getLast().compareTo(Row.THYMUS_HTTP) >= 0) {
      Installation.build(launcher.toAbsolutePath(), upstream.resolve("/"));
    }
    System.out.printf(
        "%s; %d cores; data on %s%n%n",
        meter.method(),
        Runtime.getRuntime().availableProcessors(),
        Files.getFileStore(scratch.path()).type());
    Json http =
        Json.object("name", "notes", "prefix", "", "transport", "http", "url", "" + upstream);
    List<String> command = Notes.stdioCommand();
    Json stdio =
        Json.object("name", "notes", "prefix", "", "transport", "stdio")
            .with("command", command.getFirst())
            .with("args", command.subList(1, command.size()));

    Report report = new Report(List.of(Row.NGINX.toString(), Row.MCP_PROXY.toString()));
    for (Row row : chosen) {
      Path home = scratch.folder(row.toString());
      String name = row.toString();
      switch (row) {
        case NGINX -> report.add(name, nginx(home, upstream));
        case MCP_PROXY -> report.add(name, mcpProxy(home));
        case THYMUS_HTTP ->
            report.add(name, thymus(name, install(home, http, upstream), Notes.READ));
        case THYMUS_STDIO ->
            report.add(name, thymus(name, install(home, stdio, upstream), Notes.READ));
        case THYMUS_EFFECTS ->
            report.add(name, thymus(name, install(home, http, upstream), Notes.WRITE));
        case LAUNCH -> {
          Launches.Timing timing = Launches.median(install(home, http, upstream), launches);
          System.out.printf(
              "%nFrom launch over stdio, median of %d: first reply %d ms, first tool result %d ms%n",
              launches, timing.firstReply(), timing.firstResult());
        }
      }
    }
  }

  private Meter.Reading nginx(Path home, URI upstream) throws Exception {
    int port = Service.freePort();
    try (Service nginx = peers.nginx(home, port, upstream)) {
      nginx.awaitPort(port);
      return meter.measureNative(nginx, connect(endpoint(port), Map.of(), Notes.READ));
    }
  }

  private Meter.Reading mcpProxy(Path home) throws Exception {
    int port = Service.freePort();
    List<String> command = new ArrayList<>();
    command.add(peers.npmProgram("proxy", "mcp-proxy").toString());
    command.addAll(List.of("--host", "127.0.0.1", "--port", Integer.toString(port), "--"));
    command.addAll(Notes.stdioCommand());
    try (Service proxy = new Service(new ProcessBuilder(command), home.resolve("log"))) {
      proxy.awaitPort(port);
      return meter.measure(proxy, connect(endpoint(port), Map.of(), Notes.READ));
    }
  }

  private Meter.Reading thymus(String row, Installation thymus, String tool) throws Exception {
    Map<String, String> key = Map.of("Authorization", "Bearer " + thymus.newKey("bench"));
    Meter.Reading reading;
    try (Service gateway = thymus.serve()) {
      Wrk wrk = connect(Installation.awaitEndpoint(gateway), key, tool);
      reading = meter.measureJvm(row, gateway, wrk);
    }
    long recorded =
        thymus.auditRecords(
            entry -> tool.equals(entry.text("tool")) && "allow".equals(entry.text("decision")));
    // Calls in flight when wrk stops are recorded but not counted, so there may be more records.
    if (recorded < reading.replies()) {
      throw new IOException(
          "%s: %d calls were answered, but the audit trail holds %d"
              .formatted(row, reading.replies(), recorded));
    }
    return reading;
  }

  private Installation install(Path home, Json upstream, URI local) throws IOException {
    String yaml =
        Files.readString(root.resolve("lab/peers/proxy/thymus.yaml"))
            + "upstreams: [%s]\n".formatted(upstream);
    return new Installation(launcher.toAbsolutePath(), home, yaml, local.resolve("/"));
  }

  /** Shakes hands as a client does, and returns the load to send within that session. */
  private Wrk connect(URI endpoint, Map<String, String> key, String tool)
      throws IOException, InterruptedException {
    Map<String, String> headers = new HashMap<>(key);
    headers.put("Content-Type", "application/json");
    headers.put("Accept", "application/json, text/event-stream");
    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      for (String message : List.of(Notes.INITIALIZE, Notes.INITIALIZED)) {
        HttpRequest.Builder request =
            HttpRequest.newBuilder(endpoint).POST(HttpRequest.BodyPublishers.ofString(message));
        headers.forEach(request::header);
        HttpResponse<String> reply =
            client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() >= 300) {
          throw new IOException("the handshake failed: " + reply + " " + reply.body());
        }
        reply
            .headers()
            .firstValue("Mcp-Session-Id")
            .ifPresent(id -> headers.put("Mcp-Session-Id", id));
        headers.put("MCP-Protocol-Version", Notes.REVISION);
      }
    }
    String body = Notes.call(tool, Workload.NUMBER);
    return new Wrk(root, new Workload(endpoint, headers, body, Notes.MARKERS));
  }

  private static URI endpoint(int port) {
    return URI.create("http://127.0.0.1:" + port + "/mcp");
  }
}
