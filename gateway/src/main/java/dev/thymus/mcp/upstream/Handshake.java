package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.UpstreamException.Fate;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.Revision;
import io.vertx.core.Future;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One attempt to reach a server and learn which era and transport it speaks. */
final class Handshake {
  /** A server of the old era may leave the probe unanswered. */
  private static final int PROBE_MILLIS = 2000;

  /**
   * Whether a question can be answered is up to each caller, so the server is told that all can.
   */
  private static final JsonObject CAPABILITIES =
      Json.object(
          "elicitation",
          Json.object("form", JsonObject.EMPTY, "url", JsonObject.EMPTY),
          "sampling",
          Json.object("tools", JsonObject.EMPTY),
          "roots",
          JsonObject.EMPTY);

  private final Surroundings around;
  private final UpstreamConfig config;
  private final Consumer<Message.Notification> unsolicited;
  private @Nullable Connection latest;
  private boolean abandoned;

  /** A connection that is ready, and what the server said of itself. */
  record Met(Connection connection, JsonObject capabilities, String instructions) {}

  Handshake(
      Surroundings around, UpstreamConfig config, Consumer<Message.Notification> unsolicited) {
    this.around = around;
    this.config = config;
    this.unsolicited = unsolicited;
  }

  Future<Met> run() {
    return switch (config.endpoint()) {
      // Some servers exit on any first message but initialize, so those get a second start.
      case UpstreamConfig.Command command ->
          launch(command)
              .compose(
                  connection ->
                      probe(connection)
                          .recover(
                              cause ->
                                  connection.ended().isComplete() && !abandoned
                                      ? launch(command).compose(this::initialize)
                                      : Future.failedFuture(cause)));
      case UpstreamConfig.Remote remote -> {
        WebEndpoint endpoint = new WebEndpoint(around, remote, remote.url());
        Function<Transport.Inbox, Transport> oldSse =
            inbox -> new SseTransport(around, endpoint, inbox);
        yield remote.oldSse()
            ? initialize(open(oldSse))
            : probe(open(inbox -> new HttpTransport(around, endpoint, inbox)))
                .recover(
                    cause ->
                        cause instanceof UpstreamException refusal
                                && refusal.fate() == Fate.WRONG_TRANSPORT
                            ? initialize(open(oldSse))
                            : Future.failedFuture(cause));
      }
    };
  }

  /** Closes whatever the attempt has opened, now or later. */
  Future<?> close(String reason) {
    abandoned = true;
    return latest == null ? Future.succeededFuture() : latest.close(reason);
  }

  private Future<Connection> launch(UpstreamConfig.Command command) {
    return around
        .vertx()
        .executeBlocking(() -> StdioTransport.launch(command, around.reaper()), false)
        .map(
            child ->
                open(
                    inbox ->
                        new StdioTransport(
                            around, config.name(), Objects.requireNonNull(child), inbox)));
  }

  private Connection open(Function<Transport.Inbox, Transport> transport) {
    if (latest != null) {
      latest.close("another way was tried");
    }
    latest = new Connection(around, config, transport, unsolicited);
    if (abandoned) {
      latest.close("it is no longer wanted");
    }
    return latest;
  }

  /**
   * Anything but a stateless server's own answer means the old era, whatever its status or code.
   */
  private Future<Met> probe(Connection connection) {
    Flight probe = new Flight("server/discover", JsonObject.EMPTY);
    return connection
        .send(probe)
        .timeout(PROBE_MILLIS, TimeUnit.MILLISECONDS)
        .transform(
            _ ->
                isStateless(probe)
                    ? discovered(connection, probe)
                    // A slow stateless server answers the probe late, and then refuses the
                    // handshake.
                    : initialize(connection)
                        .onSuccess(_ -> connection.forget(probe))
                        .recover(
                            cause ->
                                probe
                                    .answer()
                                    .transform(
                                        _ ->
                                            isStateless(probe)
                                                ? discovered(connection, probe)
                                                : Future.failedFuture(cause))));
  }

  private static boolean isStateless(Flight probe) {
    return probe.answer().succeeded()
        && !probe.answer().result().failed()
        && probe
            .answer()
            .result()
            .body()
            .list("supportedVersions")
            .contains(Json.of(Revision.LATEST.date()));
  }

  private static Future<Met> discovered(Connection connection, Flight probe) {
    connection.speak(Revision.LATEST);
    return Future.succeededFuture(met(connection, probe.answer().result().body()));
  }

  private Future<Met> initialize(Connection connection) {
    connection.speak(Revision.LAST_WITH_HANDSHAKE);
    return connection
        .send(
            new Flight(
                "initialize",
                Json.object(
                    "protocolVersion",
                    Revision.LAST_WITH_HANDSHAKE.date(),
                    "capabilities",
                    CAPABILITIES,
                    "clientInfo",
                    Meta.THYMUS)))
        .map(
            response -> {
              Revision revision = Revision.of(response.result().text("protocolVersion"));
              if (revision == null || revision.stateless()) {
                throw new UpstreamException(
                    Fate.NOT_SENT,
                    "it speaks the protocol revision "
                        + response.result().get("protocolVersion")
                        + ", and Thymus speaks "
                        + Revision.dates());
              }
              connection.speak(revision);
              connection.notify("notifications/initialized", JsonObject.EMPTY);
              connection.transport().listen();
              if (response.result().child("capabilities").has("logging")) {
                // Each client's own level is applied on the way in.
                connection.send(
                    new Flight(
                        "logging/setLevel", Json.object("level", Meta.LOG_LEVELS.getFirst())));
              }
              return met(connection, response.result());
            });
  }

  private static Met met(Connection connection, JsonObject result) {
    return new Met(connection, result.child("capabilities"), result.text("instructions", ""));
  }
}
