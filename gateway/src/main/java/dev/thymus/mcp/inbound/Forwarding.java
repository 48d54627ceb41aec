package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Flight;
import dev.thymus.mcp.upstream.UpstreamException;
import dev.thymus.mcp.wire.McpHeaders;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The upstream's side of one admitted call: its rounds of input, and a task that the client could
 * not follow itself.
 */
final class Forwarding {
  static final String CALLER_LEFT = "the caller cancelled it or left";
  private static final int MOST_ROUNDS = 100;
  private static final int EMPTY_ROUND_PAUSE_MILLIS = 200;

  private final Vertx vertx;
  private final Route route;
  private final Client client;
  private final Relay relay;
  private @Nullable Flight flight;
  private @Nullable JsonObject task;
  private boolean cancelled;

  Forwarding(Vertx vertx, Route route, Client client, Relay relay) {
    this.vertx = vertx;
    this.route = route;
    this.client = client;
    this.relay = relay;
  }

  Future<Message.Response> start() {
    boolean taskOnly =
        route.method().equals("tools/call")
            && "required"
                .equals(route.call().tool().definition().child("execution").text("taskSupport"));
    if (taskOnly && client.revision() != Revision.V2025_11_25 && !route.link().stateless()) {
      return send(route.method(), route.params().with("task", JsonObject.EMPTY))
          .compose(this::awaitOldTask);
    }
    return round(route.params(), 1);
  }

  void cancel() {
    cancelled = true;
    if (flight != null) {
      flight.cancel(CALLER_LEFT);
    }
    if (task != null) {
      route.link().send(new Flight("tasks/cancel", task, relay, Map.of()));
    }
  }

  private Future<Message.Response> round(JsonObject params, int number) {
    return send(route.method(), params)
        .compose(
            response ->
                switch (response.failed() ? "" : response.body().text(Dialect.RESULT_TYPE, "")) {
                  case "input_required" -> nextRound(response.body(), number);
                  case "task" ->
                      client.revision().stateless()
                          ? Future.succeededFuture(response)
                          : followTask(response.body(), new HashSet<>());
                  default -> Future.succeededFuture(response);
                });
  }

  private Future<Message.Response> nextRound(JsonObject required, int number) {
    if (number == MOST_ROUNDS) {
      return Future.failedFuture(
          new UpstreamException(
              UpstreamException.Fate.UNKNOWN, "it asked for input " + MOST_ROUNDS + " times"));
    }
    JsonObject retry =
        route.params().with("requestState", required.get("requestState")).without("inputResponses");
    return required.child("inputRequests").isEmpty()
        ? vertx
            .timer(EMPTY_ROUND_PAUSE_MILLIS, TimeUnit.MILLISECONDS)
            .compose(_ -> round(retry, number + 1))
        : answersTo(required.without("requestState"))
            .compose(answers -> round(retry.with("inputResponses", answers), number + 1));
  }

  private Future<Message.Response> awaitOldTask(Message.Response created) {
    String id = created.body().child("task").text("taskId");
    if (created.failed() || id == null) {
      return Future.succeededFuture(created);
    }
    task = Json.object("taskId", id);
    return send("tasks/result", task)
        .map(
            response ->
                new Message.Response(
                    response.id(),
                    Meta.with(response.body(), Meta.RELATED_TASK, null),
                    response.failed()));
  }

  private Future<Message.Response> followTask(JsonObject state, Set<String> answered) {
    JsonObject handle = Json.object("taskId", state.text("taskId", ""));
    task = handle;
    String status = state.text("status", "");
    boolean detailed = !"task".equals(state.text(Dialect.RESULT_TYPE));
    if (detailed && (status.equals("completed") || status.equals("failed"))) {
      return Future.succeededFuture(
          new Message.Response(
              Json.Literal.NULL,
              state.child(status.equals("failed") ? "error" : "result"),
              status.equals("failed")));
    } else if (status.equals("cancelled") || relay.left()) {
      return Future.failedFuture(
          new UpstreamException(
              UpstreamException.Fate.UNKNOWN,
              relay.left() ? CALLER_LEFT : "its task was cancelled"));
    }
    Map<String, Json> fresh = new LinkedHashMap<>();
    state.child("inputRequests").forEach(fresh::put);
    fresh.keySet().removeIf(key -> !answered.add(key));
    Future<?> ready =
        fresh.isEmpty()
            ? vertx.timer(
                Math.clamp(state.whole("pollIntervalMs", 500), 50, 30_000), TimeUnit.MILLISECONDS)
            : answersTo(Json.object("inputRequests", JsonObject.copyOf(fresh)))
                .compose(answers -> send("tasks/update", handle.with("inputResponses", answers)));
    return ready
        .compose(_ -> send("tasks/get", handle))
        .compose(
            polled ->
                polled.failed()
                    ? Future.succeededFuture(polled)
                    : followTask(polled.body(), answered));
  }

  /** The stateless era has no way to answer a question with an error, so one ends the call. */
  private Future<JsonObject> answersTo(JsonObject required) {
    return relay
        .ask(required)
        .map(
            answers -> {
              Map<String, Json> results = new LinkedHashMap<>();
              answers.forEach(
                  (key, answer) -> {
                    if (answer.get("error") instanceof JsonObject error) {
                      throw new RpcException(error);
                    }
                    results.put(key, answer.child("result"));
                  });
              return JsonObject.copyOf(results);
            });
  }

  /** A server that has forgotten its session did not act, so that one case is sent again, once. */
  private Future<Message.Response> send(String method, JsonObject params) {
    return sendOnce(method, params)
        .recover(
            cause ->
                cause instanceof UpstreamException failure
                        && failure.fate() == UpstreamException.Fate.SESSION_LOST
                    ? sendOnce(method, params)
                    : Future.failedFuture(cause));
  }

  private Future<Message.Response> sendOnce(String method, JsonObject params) {
    if (cancelled) {
      return Future.failedFuture(
          new UpstreamException(UpstreamException.Fate.UNKNOWN, CALLER_LEFT));
    }
    boolean mirrors = route.link().stateless() && method.equals("tools/call");
    flight =
        new Flight(
            method,
            params,
            relay,
            mirrors
                ? McpHeaders.parameters(
                    route.call().tool().definition().child("inputSchema"),
                    params.child("arguments"))
                : Map.of());
    return route.link().send(flight);
  }
}
