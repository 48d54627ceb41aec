package dev.thymus.mcp.upstream;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Message;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Thymus's own subscriptions with one server: to its lists, and once to each resource that any
 * client watches.
 */
final class Watches {
  private static final String LISTS = "";
  private static final int ACKNOWLEDGE_MILLIS = 1000;
  private static final int REOPEN_MILLIS = 2000;

  private final Vertx vertx;
  private final Consumer<Message.Notification> listener;
  private final Map<String, Integer> watchers = new HashMap<>();
  private final Map<String, Flight> streams = new HashMap<>();

  Watches(Vertx vertx, Consumer<Message.Notification> listener) {
    this.vertx = vertx;
    this.listener = listener;
  }

  /** A new connection knows of no subscription. */
  Future<?> renew(Handshake.Met server) {
    streams.clear();
    List.copyOf(watchers.keySet()).forEach(uri -> subscribe(server, uri));
    JsonObject filter = JsonObject.EMPTY;
    for (Listing listing : Listing.values()) {
      filter =
          server.capabilities().child(listing.capability()).isTrue("listChanged")
              ? filter.with(listing.changeFilter(), true)
              : filter;
    }
    return server.connection().revision().stateless() && !filter.isEmpty()
        ? listen(server, LISTS, filter).otherwiseEmpty()
        : Future.succeededFuture();
  }

  Future<?> add(Handshake.Met server, String uri) {
    return watchers.merge(uri, 1, Integer::sum) > 1
        ? Future.succeededFuture()
        : subscribe(server, uri).onFailure(_ -> watchers.remove(uri));
  }

  void remove(Handshake.@Nullable Met server, String uri) {
    if (!watchers.containsKey(uri)
        || watchers.computeIfPresent(uri, (_, count) -> count == 1 ? null : count - 1) != null) {
      return;
    }
    Flight stream = streams.remove(uri);
    if (stream != null) {
      stream.cancel("Nobody watches it any more.");
    } else if (server != null && !server.connection().revision().stateless()) {
      server.connection().send(new Flight("resources/unsubscribe", Json.object("uri", uri)));
    }
  }

  private Future<?> subscribe(Handshake.Met server, String uri) {
    return server.connection().revision().stateless()
        ? listen(server, uri, Json.object("resourceSubscriptions", List.of(uri)))
        : server
            .connection()
            .send(new Flight("resources/subscribe", Json.object("uri", uri)))
            .timeout(30, TimeUnit.SECONDS)
            .map(Message.Response::result);
  }

  /** Completes when the server has acknowledged, or has had time to. */
  private Future<Boolean> listen(Handshake.Met server, String key, JsonObject filter) {
    Promise<Boolean> acknowledged = Promise.promise();
    Flight stream = new Flight("subscriptions/listen", Json.object("notifications", filter));
    stream.subscriber =
        notification -> {
          if (notification.method().equals("notifications/subscriptions/acknowledged")) {
            acknowledged.tryComplete(true);
          } else {
            listener.accept(notification);
          }
        };
    streams.put(key, stream);
    vertx.setTimer(ACKNOWLEDGE_MILLIS, _ -> acknowledged.tryComplete(false));
    server
        .connection()
        .send(stream)
        .onComplete(
            ended -> {
              acknowledged.tryComplete(false);
              boolean refused = ended.succeeded() && ended.result().failed();
              vertx.setTimer(
                  REOPEN_MILLIS,
                  _ -> {
                    if (!refused
                        && stream.equals(streams.get(key))
                        && !server.connection().ended().isComplete()) {
                      listen(server, key, filter);
                    }
                  });
            });
    return acknowledged.future();
  }
}
