package dev.thymus.cli;

import dev.thymus.approval.Slack;
import dev.thymus.auth.Authenticator;
import dev.thymus.checkpoint.Checkpoint;
import dev.thymus.config.Address;
import dev.thymus.config.Config;
import dev.thymus.config.ConfigSource;
import dev.thymus.config.ConfigWatch;
import dev.thymus.console.Console;
import dev.thymus.console.ConsoleListener;
import dev.thymus.genomes.FeedbackEndpoint;
import dev.thymus.genomes.Genomes;
import dev.thymus.genomes.Reviews;
import dev.thymus.genomes.Votes;
import dev.thymus.gsep.GsepDoor;
import dev.thymus.http.Listeners;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.LlmDoor;
import dev.thymus.log.Log;
import dev.thymus.mcp.inbound.HttpEndpoint;
import dev.thymus.mcp.inbound.McpDoor;
import dev.thymus.mcp.inbound.StdioEndpoint;
import dev.thymus.mcp.upstream.Upstreams;
import dev.thymus.provider.Completions;
import dev.thymus.provider.Providers;
import dev.thymus.runner.Ledger;
import dev.thymus.runner.Rules;
import dev.thymus.runner.Runner;
import dev.thymus.server.Endpoint;
import dev.thymus.server.FrontDoor;
import dev.thymus.server.Probes;
import dev.thymus.store.Store;
import io.vertx.core.Future;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A running gateway. Its methods block, so they are for the thread that started it. */
public final class Gateway implements AutoCloseable {
  private static final int RELOAD_POLL_MILLIS = 500;

  private final AtomicReference<Rules> rules = new AtomicReference<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Log log;
  private final EventLoop loop;
  private final Ledger ledger;
  private final ConsoleListener console;
  private final Runner runner;
  private final Upstreams upstreams;
  private final Providers providers;
  private final Genomes genomes;
  private final GsepDoor gsep;
  private final McpDoor mcp;

  /** Opens the store. Nothing listens, and no upstream runs, until asked. */
  public Gateway(Config config, PrintStream err, boolean verbose) {
    log =
        new Log(
            err,
            verbose ? Log.Level.DEBUG : config.logLevel(),
            text -> (rules.get() == null ? config : config()).credentials().redact(text));
    loop = new EventLoop(log);
    ledger = Ledger.on(Store.open(config.storage(), loop), InstantSource.system());
    console =
        new ConsoleListener(loop.vertx(), ledger.store(), config.serving().adminListen(), log);
    rules.set(rulesOf(config));
    Slack slack = new Slack(loop.vertx(), () -> config().approving().slackWebhook(), log);
    runner = new Runner(loop.vertx(), ledger, rules::get, this::consoleUrl, slack::post, log);
    upstreams = new Upstreams(loop.vertx(), loop, runner, log);
    providers = new Providers(loop.vertx());
    Completions completions =
        new Completions(providers, this::config, ledger.store(), ledger.clock());
    genomes =
        new Genomes(
            ledger, () -> config().genomes(), new Reviews(runner, completions, log)::review);
    gsep = new GsepDoor(runner, genomes, completions, log);
    mcp = new McpDoor(loop.vertx(), runner, upstreams, gsep, log);
  }

  public EventLoop loop() {
    return loop;
  }

  public Ledger ledger() {
    return ledger;
  }

  public Runner runner() {
    return runner;
  }

  public Providers providers() {
    return providers;
  }

  public Genomes genomes() {
    return genomes;
  }

  Upstreams upstreams() {
    return upstreams;
  }

  Log log() {
    return log;
  }

  Checkpoint checkpoint() {
    return rules.get().checkpoint();
  }

  Config config() {
    return rules.get().config();
  }

  String consoleUrl() {
    return console.address().url() + "/";
  }

  public void startUpstreams() {
    loop.execute(upstreams::apply);
  }

  /** Returns the address that it listens on. */
  public Address serveHttp() {
    config().models().refuseLoops();
    Config.Serving serving = config().serving();
    return loop.await(
        () -> {
          HttpEndpoint endpoint = new HttpEndpoint(mcp);
          Map<String, Endpoint> endpoints =
              new HashMap<>(new LlmDoor(loop.vertx(), runner, providers, genomes, log).endpoints());
          endpoints.put("/mcp", endpoint);
          endpoints.put("/v1/feedback", new FeedbackEndpoint(new Votes(runner)));
          FrontDoor front =
              new FrontDoor(
                  this::config,
                  new Authenticator(loop.vertx(), ledger.store(), () -> config().access(), log),
                  endpoints,
                  new Probes(this::config, () -> load(endpoint), () -> readiness(endpoint)));
          return ledger
              .store()
              .caughtUp()
              .compose(_ -> Listeners.open(loop.vertx(), serving.listen(), "listen", front))
              .map(server -> serving.listen().withPort(server.actualPort()));
        });
  }

  StdioEndpoint serveStdio(InputStream in, OutputStream out) {
    return loop.await(() -> Future.succeededFuture(new StdioEndpoint(mcp, loop, in, out)));
  }

  /** Returns false when another process's console is shared. */
  boolean serveConsole(boolean anyPort) {
    Console pages = new Console(loop.vertx(), ledger, rules::get, upstreams::health, log);
    return loop.await(() -> console.start(pages, anyPort));
  }

  /** The URL of a console that already runs on this store, or "". */
  String runningConsole() {
    return loop.await(console::findRunning);
  }

  /** Puts a changed file in force. A bad one leaves the old policy as it is. */
  void follow(ConfigSource source) {
    ConfigWatch watch = new ConfigWatch(source, config(), log);
    loop.vertx()
        .setPeriodic(
            RELOAD_POLL_MILLIS,
            _ ->
                loop.vertx()
                    .executeBlocking(() -> watch.changed().map(this::rulesOf).orElse(null))
                    .onSuccess(this::adopt));
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      loop.await(() -> upstreams.close().mapEmpty().otherwiseEmpty());
      ledger.close();
      loop.vertx().close();
    }
  }

  private void adopt(@Nullable Rules changed) {
    if (changed != null) {
      rules.set(changed);
      upstreams.apply();
      log.info("reloaded " + changed.config().file());
    }
  }

  private Rules rulesOf(Config config) {
    return Rules.of(config, ledger.store().key(), port -> port == console.address().port());
  }

  private JsonObject load(HttpEndpoint endpoint) {
    return Json.object(
        "sessions",
        endpoint.activeSessions(),
        "genomes",
        genomes.cached(),
        "tools",
        gsep.definitions().stream().map(tool -> tool.text("name", "")).toList());
  }

  private Future<JsonObject> readiness(HttpEndpoint endpoint) {
    long ready = upstreams.health().stream().filter(link -> link.isTrue("ready")).count();
    return ledger
        .store()
        .submit(_ -> true)
        .map(
            Json.object(
                "upstreams_ready",
                ready,
                "upstreams",
                upstreams.health().size(),
                "active_sessions",
                endpoint.activeSessions()));
  }
}
