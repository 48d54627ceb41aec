package dev.thymus.mcp.inbound;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Link;
import dev.thymus.mcp.upstream.Offer;
import dev.thymus.mcp.upstream.Upstreams;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Admission;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells listeners of list changes, resource updates and logs, each only what it may and wants to
 * hear.
 */
final class Audience {
  private static final int MOST_LISTENERS = 10_000;
  private static final int MOST_WATCHES = 1000;

  private final Runner runner;
  private final Upstreams upstreams;
  private final Routes routes;
  private final Set<Listener> listeners = new LinkedHashSet<>();

  Audience(Runner runner, Upstreams upstreams, Routes routes) {
    this.runner = runner;
    this.upstreams = upstreams;
    this.routes = routes;
  }

  void join(Listener listener, List<Listing> lists) {
    listeners.removeIf(other -> other.closed);
    if (listeners.size() >= MOST_LISTENERS) {
      throw new RpcException(
          RpcException.INVALID_REQUEST,
          "There are already " + MOST_LISTENERS + " open subscriptions.");
    }
    lists.forEach(listing -> listener.lists.put(listing, visibleTo(listener, listing)));
    listeners.add(listener);
  }

  /** Serves {@code subscriptions/listen}, which stays open until the client ends it. */
  void listen(Exchange exchange) {
    JsonObject asked = exchange.params().child("notifications");
    List<Message.Notification> early = new ArrayList<>();
    boolean[] acknowledged = {false};
    Listener listener =
        new Listener(
            exchange.origin,
            notification -> {
              if (acknowledged[0]) {
                sendTagged(exchange, notification);
              } else if (early.size() < MOST_WATCHES) {
                early.add(notification);
              }
            });
    exchange.onCancel(listener::close);
    exchange.waiting = true;
    join(
        listener,
        List.of(Listing.values()).stream()
            .filter(listing -> asked.isTrue(listing.changeFilter()))
            .toList());
    Future.join(
            asked.list("resourceSubscriptions").stream()
                .limit(MOST_WATCHES)
                .map(uri -> watch(listener, uri.plain()))
                .toList())
        .onComplete(
            _ -> {
              JsonObject agreed =
                  Json.object(
                      "resourceSubscriptions",
                      asked.has("resourceSubscriptions")
                          ? asked.list("resourceSubscriptions").stream()
                              .filter(uri -> listener.resources.containsKey(uri.plain()))
                              .toList()
                          : null);
              for (Listing listing : listener.lists.keySet()) {
                agreed = agreed.with(listing.changeFilter(), true);
              }
              acknowledged[0] = true;
              if (!sendTagged(
                  exchange,
                  new Message.Notification(
                      "notifications/subscriptions/acknowledged",
                      Json.object("notifications", agreed)))) {
                listener.close();
                exchange.fail(
                    new RpcException(
                        RpcException.INVALID_REQUEST,
                        "subscriptions/listen needs a client that accepts text/event-stream"));
              }
              early.forEach(listener.send);
            });
  }

  /** A subscription sends its URI out, so it is a call like a read. */
  Future<JsonObject> watch(Listener listener, String uri) {
    if (listener.resources.size() >= MOST_WATCHES) {
      return Future.failedFuture(
          new RpcException(
              RpcException.INVALID_REQUEST,
              "A client may watch at most " + MOST_WATCHES + " resources."));
    }
    return routes
        .resource(listener.origin, uri)
        .compose(
            offer -> {
              JsonObject params = Json.object("uri", uri);
              Event.Call call = new Event.Call(listener.origin.principal(), offer.tool(), params);
              return runner
                  .call(
                      listener.origin,
                      call,
                      Json.object("method", "resources/subscribe", "params", params),
                      null,
                      () -> listener.closed)
                  .compose(admission -> subscribe(listener, offer.link(), uri, admission));
            });
  }

  void listsChanged() {
    for (Listener listener : List.copyOf(listeners)) {
      Set<String> changes = new LinkedHashSet<>();
      for (Listing listing :
          listener.closed ? List.<Listing>of() : List.copyOf(listener.lists.keySet())) {
        List<JsonObject> now = visibleTo(listener, listing);
        if (!now.equals(listener.lists.put(listing, now))) {
          changes.add(listing.changeNotification());
        }
      }
      changes.forEach(
          method -> listener.send.accept(new Message.Notification(method, JsonObject.EMPTY)));
    }
  }

  /** What a server says outside any request. Logs go only to a principal that alone has used it. */
  void hear(Link link, Message.Notification notification) {
    String uri =
        notification.method().equals("notifications/resources/updated")
            ? notification.params().text("uri", "")
            : null;
    boolean general = uri == null && !notification.method().equals("notifications/cancelled");
    for (Listener listener : listeners) {
      Principal principal = listener.origin.principal();
      if (general
          && listener.wantsLogs
          && !listener.closed
          && principal.name().equals(link.soleCaller())) {
        deliver(
            listener,
            new Event.Call(
                principal, link.method(notification.method(), Tool.Kind.SERVER), JsonObject.EMPTY),
            notification);
      } else if (uri != null) {
        // An update may name a part of the resource that is watched.
        listener.resources.entrySet().stream()
            .filter(
                watch ->
                    watch.getValue().link().equals(link)
                        && (uri.equals(watch.getKey())
                            || uri.startsWith(watch.getKey().replaceFirst("/?$", "/"))))
            .findFirst()
            .ifPresent(watch -> deliver(listener, watch.getValue().call(), notification));
      }
    }
  }

  private Future<JsonObject> subscribe(
      Listener listener, Link link, String uri, Admission admission) {
    return switch (admission) {
      case Admission.Refused refused -> Future.failedFuture(Refusal.of(refused).error());
      case Admission.Admitted admitted ->
          link.watch(uri)
              .transform(
                  outcome -> {
                    if (outcome.succeeded()
                        && (listener.closed
                            || listener.resources.putIfAbsent(
                                    uri, new Listener.Watch(link, admitted.call()))
                                != null)) {
                      link.unwatch(uri);
                    }
                    return runner
                        .result(
                            admitted,
                            outcome.succeeded()
                                ? JsonObject.EMPTY
                                : RpcException.from(outcome.cause()).error(),
                            outcome.failed())
                        .map(
                            delivery ->
                                new Message.Response(
                                        Json.Literal.NULL,
                                        Refusal.unless(delivery),
                                        outcome.failed())
                                    .result());
                  });
    };
  }

  private void deliver(Listener listener, Event.Call cause, Message.Notification notification) {
    if (!current(listener).mayUse(cause.tool(), cause.arguments())) {
      return;
    }
    runner
        .interim(listener.origin, cause, notification.params())
        .map(Refusal::unless)
        .onSuccess(
            params ->
                listener.send.accept(new Message.Notification(notification.method(), params)));
  }

  private List<JsonObject> visibleTo(Listener listener, Listing listing) {
    return upstreams.directory(current(listener)).visible(listing).stream()
        .map(Offer::listed)
        .toList();
  }

  private Principal current(Listener listener) {
    return runner.config().access().current(listener.origin.principal().name());
  }

  private static boolean sendTagged(Exchange exchange, Message.Notification notification) {
    return exchange.send(
        new Message.Notification(
            notification.method(),
            Meta.with(notification.params(), Meta.SUBSCRIPTION, exchange.request.id())));
  }
}
