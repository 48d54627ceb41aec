package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.json.Json;
import dev.thymus.log.Log;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Message;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * All the upstreams. They start in parallel, and none waits for another. Use it on the event loop.
 */
public final class Upstreams {
  /**
   * Clients give a listing about ten seconds. A server that takes longer is announced when it is
   * ready.
   */
  private static final long START_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(6);

  private static final int REFRESH_PATIENCE_MILLIS = 500;

  private final Surroundings around;
  private final Map<Key, Started> links = new LinkedHashMap<>();
  private final Map<String, Directory> directories = new HashMap<>();
  private Runnable onChange = () -> {};
  private BiConsumer<Link, Message.Notification> unsolicited = (_, _) -> {};

  /** The principal is "" for a shared link. */
  private record Key(UpstreamConfig config, String principal) {}

  private record Started(Link link, long nanos) {}

  public Upstreams(Vertx vertx, Executor loop, Runner runner, Log log) {
    around = new Surroundings(vertx, loop, runner, log);
    runner.ledger().pins().follow(() -> loop.execute(this::changed));
  }

  /** Names who hears that the offers may have changed, and what servers say outside any request. */
  public void report(Runnable changes, BiConsumer<Link, Message.Notification> notifications) {
    onChange = changes;
    unsolicited = notifications;
  }

  /** Starts what the configuration has, and stops what it no longer has. */
  public void apply() {
    List<UpstreamConfig> wanted = around.runner().config().upstreams();
    links.entrySet().stream()
        .filter(entry -> !wanted.contains(entry.getKey().config()))
        .forEach(entry -> entry.getValue().link().close());
    links.keySet().removeIf(key -> !wanted.contains(key.config()));
    wanted.stream().filter(config -> !isPerPrincipal(config)).forEach(config -> link(config, ""));
    changed();
  }

  /** What the principal is offered at this moment. */
  public Directory directory(Principal principal) {
    Directory directory = directories.get(principal.name());
    if (directory == null || !directory.principal().equals(principal)) {
      directory =
          new Directory(around, principal, linksOf(principal).stream().map(Started::link).toList());
      directories.put(principal.name(), directory);
    }
    return directory;
  }

  /**
   * The directory, once upstreams that are starting have had a fair time and known changes are
   * read.
   */
  public Future<Directory> settledDirectory(Principal principal, Listing listing) {
    List<Future<?>> waits = new ArrayList<>();
    for (Started started : linksOf(principal)) {
      Link link = started.link();
      Handshake.Met server = link.server();
      long left = started.nanos() + START_PATIENCE_NANOS - System.nanoTime();
      if (server != null) {
        waits.add(
            within(
                link.catalogue().current(listing, server),
                TimeUnit.MILLISECONDS.toNanos(REFRESH_PATIENCE_MILLIS)));
      } else {
        waits.add(within(link.settled(), left));
      }
    }
    return Future.join(waits).transform(_ -> Future.succeededFuture(directory(principal)));
  }

  /**
   * Completes when each of the principal's upstreams has started or failed to, or the time is up.
   */
  public Future<?> started(Principal principal, Duration patience) {
    return within(
        Future.join(linksOf(principal).stream().map(started -> started.link().settled()).toList()),
        patience.toNanos());
  }

  /** Each link's name, state and trouble. */
  public List<Json> health() {
    List<Json> health = new ArrayList<>();
    links.forEach(
        (key, started) -> {
          Link link = started.link();
          String problem = around.runner().config().credentials().redact(link.problem());
          health.add(
              Json.object(
                  "name",
                  link.name(),
                  "principal",
                  key.principal().isEmpty() ? null : key.principal(),
                  "ready",
                  problem.isEmpty(),
                  "problem",
                  problem,
                  "revision",
                  link.revision() == null ? null : link.revision().date(),
                  "tools",
                  link.catalogue().offers(Listing.TOOLS).size()));
        });
    return health;
  }

  /** The tools and instructions that the running upstreams offer. */
  public List<Offer> pinnedOffers() {
    return links.values().stream()
        .flatMap(started -> started.link().catalogue().pinned().stream())
        .toList();
  }

  public Future<?> close() {
    return Future.join(links.values().stream().map(started -> started.link().close()).toList());
  }

  private List<Started> linksOf(Principal principal) {
    return around.runner().config().upstreams().stream()
        .map(config -> link(config, isPerPrincipal(config) ? principal.name() : ""))
        .toList();
  }

  private Started link(UpstreamConfig config, String principal) {
    Key key = new Key(config, principal);
    Started started = links.get(key);
    if (started == null) {
      started =
          new Started(
              new Link(
                  around,
                  config,
                  this::changed,
                  (link, notification) -> unsolicited.accept(link, notification)),
              System.nanoTime());
      links.put(key, started);
      started.link().start();
    }
    return started;
  }

  private void changed() {
    directories.clear();
    onChange.run();
  }

  private static Future<?> within(Future<?> wait, long nanos) {
    return wait.isComplete() || nanos < 1_000_000
        ? Future.succeededFuture()
        : wait.timeout(nanos, TimeUnit.NANOSECONDS).transform(_ -> Future.succeededFuture());
  }

  private static boolean isPerPrincipal(UpstreamConfig config) {
    return config.endpoint() instanceof UpstreamConfig.Command command && command.perPrincipal();
  }
}
