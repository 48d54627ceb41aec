package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.UpstreamException.Fate;
import dev.thymus.mcp.wire.Frame;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One life of a server's transport. It mints the ids, so callers' ids never meet, and gives each
 * message to its owner.
 */
final class Connection implements Transport.Inbox {
  private static final int SWEEP_MILLIS = 250;
  private static final Pattern METHOD = Pattern.compile("[\\w$./-]{1,100}");
  private static final JsonObject OWN_META =
      Json.object(Meta.CAPABILITIES, JsonObject.EMPTY, Meta.CLIENT_INFO, Meta.THYMUS);

  private final Surroundings around;
  private final UpstreamConfig config;
  private final Consumer<Message.Notification> unsolicited;
  private final Map<String, Flight> flights = new LinkedHashMap<>();
  private final Ownership ownership = new Ownership(flights.values());
  private final Promise<String> ended = Promise.promise();
  private final Transport transport;
  private Revision revision = Revision.LATEST;
  private long lastId;
  private boolean sweeping;

  Connection(
      Surroundings around,
      UpstreamConfig config,
      Function<Transport.Inbox, Transport> open,
      Consumer<Message.Notification> unsolicited) {
    this.around = around;
    this.config = config;
    this.unsolicited = unsolicited;
    transport = open.apply(this);
  }

  Revision revision() {
    return revision;
  }

  void speak(Revision settled) {
    revision = settled;
    transport.negotiated(settled);
  }

  @Nullable String solePrincipal() {
    return ownership.solePrincipal();
  }

  Transport transport() {
    return transport;
  }

  /** Completes, with the reason, when the connection is lost or closed. */
  Future<String> ended() {
    return ended.future();
  }

  Future<Message.Response> send(Flight flight) {
    if (ended().isComplete()) {
      flight.answer.tryFail(new UpstreamException(Fate.NOT_SENT, ended().result()));
    }
    if (flight.over()) {
      return flight.answer();
    }
    flight.id = Json.of(++lastId);
    flight.connection = this;
    ownership.sent(flight);
    flight.startNanos = System.nanoTime();
    flight.activeNanos = flight.startNanos;
    flights.put(flight.id.plain(), flight);
    if (!sweeping) {
      sweep();
    }
    transport.send(new Message.Request(flight.id, flight.method, stamp(flight)), flight);
    return flight.answer();
  }

  void notify(String method, JsonObject params) {
    transport.send(new Message.Notification(method, params), null);
  }

  void cancel(Flight flight, String reason) {
    if (flights.remove(flight.id.plain()) == null) {
      return;
    }
    ownership.abandoned(flight);
    flight.answer.tryFail(new UpstreamException(Fate.UNKNOWN, reason));
    if (!revision.stateless() || !transport.streamPerRequest()) {
      notify("notifications/cancelled", Json.object("requestId", flight.id, "reason", reason));
    }
    flight.abort.run();
  }

  /** Gives a request up without a word to the server. */
  void forget(Flight flight) {
    flights.remove(flight.id.plain());
  }

  Future<?> close(String reason) {
    closed(reason);
    return transport.close();
  }

  @Override
  public void received(Frame frame, @Nullable Flight via) {
    switch (frame) {
      case Frame.Batch(List<Frame> frames) -> frames.forEach(each -> received(each, via));
      case Frame.Unreadable(Json id, RpcException problem) -> {
        around
            .log()
            .warn(
                "upstream "
                    + config.name()
                    + " sent something that is not MCP: "
                    + problem.getMessage());
        Flight flight = via != null ? via : flights.get(id.plain());
        if (flight != null) {
          failed(
              flight,
              new UpstreamException(
                  Fate.UNKNOWN, "its answer could not be read. " + problem.getMessage()));
        }
      }
      case Message.Response response -> {
        Flight flight = flights.remove(response.id().plain());
        if (flight != null) {
          flight.answer.tryComplete(response);
        }
      }
      case Message.Request question -> ask(question, via);
      case Message.Notification notification -> {
        // Only params are checked on the way in, so a method's name may carry nothing else.
        if (METHOD.matcher(notification.method()).matches()
            && around.runner().config().credentials().find(notification.method()).isEmpty()) {
          pass(notification, via);
        }
      }
    }
  }

  @Override
  public void failed(Flight flight, UpstreamException cause) {
    if (flights.remove(flight.id.plain(), flight)) {
      flight.abort.run();
      if (cause.fate() == Fate.SESSION_LOST) {
        // Requests that are still out have streams of their own, and each learns its own fate.
        ended.tryComplete(String.valueOf(cause.getMessage()));
      }
      flight.answer.tryFail(cause);
    }
  }

  @Override
  public void closed(String reason) {
    ended.tryComplete(reason);
    for (Flight flight : List.copyOf(flights.values())) {
      if (flight.requester == null || !transport.streamPerRequest()) {
        failed(flight, new UpstreamException(Fate.UNKNOWN, reason));
      }
    }
  }

  private JsonObject stamp(Flight flight) {
    JsonObject meta = flight.params.child(Meta.KEY);
    if (meta.has(Meta.PROGRESS_TOKEN)) {
      meta = meta.with(Meta.PROGRESS_TOKEN, flight.id);
    }
    if (revision.stateless()) {
      meta =
          meta.with(Meta.VERSION, revision.date())
              .withAll(flight.requester == null ? OWN_META : flight.requester.protocolMeta());
    }
    return meta.isEmpty() ? flight.params : flight.params.with(Meta.KEY, meta);
  }

  private void ask(Message.Request question, @Nullable Flight via) {
    Flight owner = via != null ? via : ownership.ownerOf(question.params());
    if (question.method().equals("ping")) {
      transport.send(Message.Response.success(question.id(), JsonObject.EMPTY), null);
    } else if (owner == null || owner.requester == null) {
      around
          .log()
          .debug(
              "upstream "
                  + config.name()
                  + " asked "
                  + question.method()
                  + ", which was refused: no single caller caused it");
      transport.send(
          Message.Response.failure(
              question.id(),
              new RpcException(
                  RpcException.INVALID_REQUEST,
                  "Thymus refused this request, because it cannot be tied to one caller.")),
          null);
    } else {
      owner.openQuestions++;
      owner
          .requester
          .ask(question)
          .otherwise(cause -> Message.Response.failure(question.id(), cause))
          .onSuccess(
              answer -> {
                owner.openQuestions--;
                owner.activeNanos = System.nanoTime();
                transport.send(
                    new Message.Response(question.id(), answer.body(), answer.failed()), null);
              });
    }
  }

  private void pass(Message.Notification notification, @Nullable Flight via) {
    JsonObject params = notification.params();
    Flight subscription =
        flights.get(Json.of(params.child(Meta.KEY).get(Meta.SUBSCRIPTION)).plain());
    if (subscription != null && subscription.subscriber != null) {
      subscription.subscriber.accept(
          new Message.Notification(
              notification.method(), Meta.with(params, Meta.SUBSCRIPTION, null)));
    } else if (notification.method().equals("notifications/progress")) {
      Flight flight = flights.get(Json.of(params.get(Meta.PROGRESS_TOKEN)).plain());
      Json token = flight == null ? null : flight.params.child(Meta.KEY).get(Meta.PROGRESS_TOKEN);
      if (flight != null && flight.requester != null && token != null) {
        flight.activeNanos = System.nanoTime();
        flight.requester.notify(
            new Message.Notification(
                notification.method(), params.with(Meta.PROGRESS_TOKEN, token)));
      }
    } else {
      // A log line may be about a call that has ended, so another principal's call cannot claim it.
      Flight owner =
          Link.isAboutTheServer(notification)
              ? null
              : via != null
                  ? via
                  : ownership.servesOnePrincipal() ? ownership.ownerOf(params) : null;
      if (owner != null && owner.requester != null) {
        owner.requester.notify(notification);
      } else {
        unsolicited.accept(notification);
      }
    }
  }

  /** One timer for all requests, and none while there are no requests. */
  private void sweep() {
    long now = System.nanoTime();
    for (Flight flight : List.copyOf(flights.values())) {
      if (flight.subscriber == null && now - flight.startNanos > config.maxDuration().toNanos()) {
        cancel(
            flight,
            "it took longer than max_call_seconds (" + config.maxDuration().toSeconds() + ")");
      } else if (flight.subscriber == null
          && flight.requester != null
          && flight.openQuestions == 0
          && now - flight.activeNanos > config.idleTimeout().toNanos()) {
        cancel(
            flight,
            "it timed out, with no answer or progress for timeout_seconds ("
                + config.idleTimeout().toSeconds()
                + ")");
      }
    }
    sweeping = flights.values().stream().anyMatch(flight -> flight.subscriber == null);
    if (sweeping) {
      around.vertx().setTimer(SWEEP_MILLIS, _ -> sweep());
    }
  }
}
