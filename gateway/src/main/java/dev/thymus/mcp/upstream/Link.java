package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.flow.Tool;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.UpstreamException.Fate;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Revision;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One upstream, or one principal's process of it, kept connected. Its last known offers stay while
 * it restarts.
 */
public final class Link {
  private static final long FIRST_BACK_OFF_MILLIS = 100;
  private static final long LONGEST_BACK_OFF_MILLIS = 30_000;

  /** A call waits for a restart that is this near, and is refused otherwise. */
  private static final long WORTH_WAITING_MILLIS = 4000;

  private static final long STABLE_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final int START_SECONDS = 120;
  private static final int CALL_WAIT_SECONDS = 20;

  private final Surroundings around;
  private final UpstreamConfig config;
  private final BiConsumer<Link, Message.Notification> unsolicited;
  private final Catalogue catalogue;
  private final Watches watches;
  private final Promise<Boolean> settled = Promise.promise();

  private Promise<Handshake.Met> nextConnection = Promise.promise();
  private Handshake.@Nullable Met server;
  private @Nullable Handshake handshake;
  private long backOffMillis = FIRST_BACK_OFF_MILLIS;
  private long retryAtNanos;
  private long lives;
  private String problem = "";
  private boolean closed;

  Link(
      Surroundings around,
      UpstreamConfig config,
      Runnable onChange,
      BiConsumer<Link, Message.Notification> unsolicited) {
    this.around = around;
    this.config = config;
    this.unsolicited = unsolicited;
    catalogue = new Catalogue(around, this, onChange);
    watches = new Watches(around.vertx(), this::hear);
    retryAtNanos = System.nanoTime();
  }

  public String name() {
    return config.name();
  }

  UpstreamConfig config() {
    return config;
  }

  Catalogue catalogue() {
    return catalogue;
  }

  Handshake.@Nullable Met server() {
    return server;
  }

  /** Completes when the first attempt to connect has ended, either way. */
  Future<Boolean> settled() {
    return settled.future();
  }

  /** What is wrong with it, or "". */
  public String problem() {
    return server != null ? "" : problem.isEmpty() ? "it is still starting" : problem;
  }

  public boolean stateless() {
    return server != null && server.connection().revision().stateless();
  }

  public @Nullable Revision revision() {
    return server == null ? null : server.connection().revision();
  }

  /**
   * Changes whenever the server may have forgotten its tasks, and so may give their ids to others.
   */
  public long life() {
    return lives;
  }

  public JsonObject capabilities() {
    return server == null ? JsonObject.EMPTY : server.capabilities();
  }

  /** The one principal that has used it, or null if none or several have. */
  public @Nullable String soleCaller() {
    return server == null ? null : server.connection().solePrincipal();
  }

  /** Its resources, as the checkpoint knows them. */
  public Tool resources(boolean listed) {
    return new Tool(
        config.prefix() + "resource:read",
        name(),
        "resource:read",
        listed ? Tool.Kind.LISTED_RESOURCE : Tool.Kind.RESOURCE,
        JsonObject.EMPTY);
  }

  /** Any other method of its, as the checkpoint knows it. */
  public Tool method(String method, Tool.Kind kind) {
    return new Tool(config.prefix() + "method:" + method, name(), "", kind, JsonObject.EMPTY);
  }

  /** Sends the request as soon as there is a connection. */
  public Future<Message.Response> send(Flight flight) {

    connected().onComplete(met -> met.connection().send(flight), flight.answer::tryFail);
    return flight.answer();
  }

  /** Has the server report changes to a resource, until as many calls to {@link #unwatch}. */
  public Future<?> watch(String uri) {
    return connected().compose(met -> watches.add(met, uri));
  }

  public void unwatch(String uri) {
    watches.remove(server, uri);
  }

  static boolean isAboutTheServer(Message.Notification notification) {
    String method = notification.method();
    return method.endsWith("/list_changed")
        || method.equals("notifications/resources/updated")
        || method.equals("notifications/tasks/status")
        || method.equals("notifications/cancelled");
  }

  void start() {
    if (closed) {
      return;
    }
    Handshake attempt = new Handshake(around, config, this::hear);
    handshake = attempt;
    attempt
        .run()
        .compose(met -> watches.renew(met).compose(_ -> catalogue.load(met)).map(met))
        .timeout(START_SECONDS, TimeUnit.SECONDS)
        .onSuccess(met -> up(attempt, met))
        .onFailure(
            cause ->
                down(
                    attempt,
                    cause instanceof TimeoutException
                        ? "it did not answer in time"
                        : String.valueOf(cause.getMessage())));
  }

  Future<?> close() {
    closed = true;
    nextConnection.tryFail(new UpstreamException(Fate.NOT_SENT, "it has been shut down"));
    return handshake == null ? Future.succeededFuture() : handshake.close("it has been shut down");
  }

  private Future<Handshake.Met> connected() {
    if (server != null) {
      return Future.succeededFuture(server);
    } else if (retryAtNanos - System.nanoTime()
        > TimeUnit.MILLISECONDS.toNanos(WORTH_WAITING_MILLIS)) {
      return Future.failedFuture(new UpstreamException(Fate.NOT_SENT, problem()));
    }
    return nextConnection
        .future()
        .timeout(CALL_WAIT_SECONDS, TimeUnit.SECONDS)
        .recover(_ -> Future.failedFuture(new UpstreamException(Fate.NOT_SENT, problem())));
  }

  private void up(Handshake attempt, Handshake.Met met) {
    around
        .log()
        .info(
            "upstream %s is ready: %d tools, protocol %s"
                .formatted(
                    name(),
                    catalogue.offers(Listing.TOOLS).size(),
                    met.connection().revision().date()));
    server = met;
    problem = "";
    long upAt = System.nanoTime();
    nextConnection.tryComplete(met);
    settled.tryComplete(true);
    catalogue.readAnnounced();
    met.connection()
        .ended()
        .onSuccess(
            reason -> {
              backOffMillis =
                  System.nanoTime() - upAt > STABLE_NANOS ? FIRST_BACK_OFF_MILLIS : backOffMillis;
              down(attempt, reason);
            });
  }

  private void down(Handshake attempt, String reason) {
    if (!closed && !reason.equals(problem)) {
      around.log().warn("upstream " + name() + " is down: " + reason + ". Thymus keeps trying it.");
    }
    lives += stateless() && config.endpoint() instanceof UpstreamConfig.Remote ? 0 : 1;
    server = null;
    problem = reason;
    attempt.close(reason);
    Promise<Handshake.Met> waiting = nextConnection;
    if (!closed) {
      nextConnection = Promise.promise();
      retryAtNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(backOffMillis);
      around.vertx().setTimer(backOffMillis, _ -> start());
      backOffMillis = Math.min(LONGEST_BACK_OFF_MILLIS, backOffMillis * 2);
    }
    waiting.tryFail(new UpstreamException(Fate.NOT_SENT, reason));
    settled.tryComplete(false);
  }

  private void hear(Message.Notification notification) {
    if (notification.method().endsWith("/list_changed")) {
      Arrays.stream(Listing.values())
          .filter(listing -> listing.changeNotification().equals(notification.method()))
          .forEach(catalogue::announced);
    } else {
      unsolicited.accept(this, notification);
    }
  }
}
