package dev.thymus.lab.bench;

import dev.thymus.json.Json;
import dev.thymus.scan.reply.ReplyStream;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a chat completion costs through Thymus, nginx and Portkey's gateway. */
@Command(
    name = "bench-llm",
    description = {
      "Measures a 1 KB completion through Thymus, nginx and Portkey, a long conversation, and open streams.",
      "Needs wrk, nginx and npm. THYMUS_JAVA_OPTS reaches Thymus's JVM."
    })
public final class LlmBenchmark implements Callable<Integer> {
  private static final Pattern HEAP_USED = Pattern.compile("total \\d+K, used (\\d+)K");
  private static final int AT_ONCE = 100;

  /** In the order in which they run. */
  enum Row {
    NGINX,
    PORTKEY,
    THYMUS,
    /** With a middleware's key, whose user text is also read for what it vouches for. */
    MIDDLEWARE,
    LONG,
    STREAMS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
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

  @Option(
      names = "--conversations",
      description = "Long ones; the first half warms up (${DEFAULT-VALUE}).")
  private int conversations = 60;

  @Option(names = "--streams", description = "Streams to hold open (${DEFAULT-VALUE}).")
  private int streams = 2000;

  @Override
  public Integer call() throws Exception {
    Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    try (Scratch scratch = Scratch.under(root.resolve("lab/target"))) {
      run(vertx, scratch, new Parrot(vertx));
      return 0;
    } catch (IOException failure) {
      System.err.println("bench-llm: " + failure.getMessage());
      return 1;
    } finally {
      vertx.close().await();
    }
  }

  private void run(Vertx vertx, Scratch scratch, Parrot parrot) throws Exception {
    Installation.build(root.resolve("thymus"), parrot.url().resolve("/"));
    System.out.printf(
        "%s; %d cores%n%n", meter.method(), Runtime.getRuntime().availableProcessors());
    Report report = new Report(List.of(Row.NGINX.toString(), Row.PORTKEY.toString()));
    for (Row row : rows.stream().distinct().sorted().toList()) {
      Path home = scratch.folder(row.toString());
      switch (row) {
        case NGINX -> report.add(row.toString(), nginx(home, parrot.url()));
        case PORTKEY -> report.add(row.toString(), portkey(home, parrot.url()));
        case THYMUS, MIDDLEWARE -> report.add(row.toString(), thymus(row, install(home, parrot)));
        case LONG -> longConversation(vertx, install(home, parrot), parrot);
        case STREAMS -> openStreams(vertx, install(home, parrot), parrot);
      }
    }
  }

  private Meter.Reading nginx(Path home, URI provider) throws Exception {
    int port = Service.freePort();
    try (Service nginx = peers.nginx(home, port, provider)) {
      nginx.awaitPort(port);
      return meter.measureNative(nginx, load(endpoint(port), "none", Map.of()));
    }
  }

  private Meter.Reading portkey(Path home, URI provider) throws Exception {
    int port = Service.freePort();
    ProcessBuilder command =
        new ProcessBuilder(
            "node",
            "--import=" + root.resolve("lab/peers/llm/loopback.mjs").toUri(),
            peers.npmProgram("llm", "gateway").toString(),
            "--headless",
            "--port=" + port);
    command.environment().keySet().retainAll(List.of("PATH"));
    try (Service gateway = new Service(command, home.resolve("log"))) {
      gateway.awaitPort(port);
      Map<String, String> route =
          Map.of(
              "x-portkey-provider",
              "openai",
              "x-portkey-custom-host",
              provider.resolve("/v1").toString());
      return meter.measure(gateway, load(endpoint(port), "none", route));
    }
  }

  private Meter.Reading thymus(Row row, Installation thymus) throws Exception {
    String key = thymus.newKey(row == Row.MIDDLEWARE ? "app" : "agent");
    Meter.Reading reading;
    try (Service gateway = thymus.serve()) {
      reading = meter.measureJvm(row.toString(), gateway, load(endpoint(gateway), key, Map.of()));
    }
    long recorded = thymus.auditRecords(entry -> "reply".equals(entry.text("event")));
    if (recorded < reading.replies()) {
      throw new IOException(
          "%s: %d replies were given, but the audit trail holds %d"
              .formatted(row, reading.replies(), recorded));
    }
    return reading;
  }

  private void longConversation(Vertx vertx, Installation thymus, Parrot parrot) throws Exception {
    Chats chats = new Chats(vertx, thymus.newKey("agent"), 1);
    List<Chats.LastTurn> turns = new ArrayList<>();
    try (Service gateway = thymus.serve()) {
      URI url = endpoint(gateway);
      for (int i = 0; i < conversations; i++) {
        turns.add(chats.converse(url, parrot.url()));
      }
    }
    List<Chats.LastTurn> warm = turns.subList(conversations / 2, conversations);
    long[] added =
        warm.stream().mapToLong(turn -> turn.nanos() - turn.directNanos()).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "%nTurn %d of %d KB adds %.2f ms (median of %d; %.2f to %.2f); %d of about %d honest turns were refused%n",
        Chats.TURNS,
        warm.getFirst().bytes() / 1000,
        added[added.length / 2] / 1e6,
        added.length,
        added[0] / 1e6,
        added[added.length - 1] / 1e6,
        turns.stream().mapToInt(Chats.LastTurn::refused).sum(),
        conversations * Chats.TURNS);
  }

  private void openStreams(Vertx vertx, Installation thymus, Parrot parrot) throws Exception {
    Chats chats = new Chats(vertx, thymus.newKey("agent"), streams);
    ProcessBuilder command = thymus.command("run");
    command.environment().merge("THYMUS_JAVA_OPTS", "-Xmx256m", (given, cap) -> given + " " + cap);
    try (Service gateway = new Service(command, thymus.log())) {
      URI url = endpoint(gateway);
      List<Chats.Open> open = new ArrayList<>();
      while (open.size() < streams) {
        List<Future<Chats.Open>> batch = new ArrayList<>();
        while (batch.size() < Math.min(AT_ONCE, streams - open.size())) {
          batch.add(chats.open(url, ReplyStream.PROSE_HOLD));
        }
        open.addAll(Chats.await(batch));
      }
      Meter.jcmd(gateway, "GC.run");
      long kilobytes =
          HEAP_USED
              .matcher(Meter.jcmd(gateway, "GC.heap_info"))
              .results()
              .mapToLong(used -> Long.parseLong(used.group(1)))
              .sum();
      parrot.endStreams();
      if (Chats.await(open.stream().map(Chats.Open::endsWhole).toList()).contains(false)) {
        throw new IOException("a stream's text was wrong");
      }
      System.out.printf(
          Locale.ROOT,
          "%n%d open streams under -Xmx256m: %d MB of live heap, %.0f MB resident at the peak, at most %d characters held back%n",
          streams,
          kilobytes >> 10,
          gateway.peakMegabytes(),
          open.stream().mapToInt(Chats.Open::heldCharacters).max().orElse(0));
    }
  }

  private Installation install(Path home, Parrot parrot) throws IOException {
    Json provider =
        Json.object(
            "name",
            "openai",
            "url",
            parrot.url().resolve("/v1").toString(),
            "api_key",
            "the-provider-key");
    String yaml =
        Files.readString(root.resolve("lab/peers/llm/thymus.yaml"))
            + "providers: [%s]\n".formatted(provider);
    return new Installation(root.resolve("thymus"), home, yaml, parrot.url().resolve("/"));
  }

  /** Each request starts a new conversation, which is the most that Thymus has to write. */
  private Wrk load(URI url, String key, Map<String, String> more) {
    Map<String, String> headers = new HashMap<>(more);
    headers.putAll(Map.of("Authorization", "Bearer " + key, "Content-Type", "application/json"));
    Json request = Parrot.request(List.of(Parrot.question(Workload.NUMBER)), false);
    return new Wrk(root, new Workload(url, headers, request.toString(), Parrot.MARKERS));
  }

  private static URI endpoint(Service thymus) throws IOException, InterruptedException {
    return Installation.awaitEndpoint(thymus).resolve(Parrot.PATH);
  }

  private static URI endpoint(int port) {
    return URI.create("http://127.0.0.1:" + port + Parrot.PATH);
  }
}
