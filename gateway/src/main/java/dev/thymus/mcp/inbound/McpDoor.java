package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Log;
import dev.thymus.mcp.upstream.Upstreams;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.LocalTools;
import dev.thymus.runner.Runner;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;

/** The MCP door behind its two transports. Its one table says what each method is. */
public final class McpDoor {
  static final String NAME = "mcp";
  private static final List<String> BEFORE_STATELESS =
      List.of(
          "initialize",
          "ping",
          "logging/setLevel",
          "resources/subscribe",
          "resources/unsubscribe",
          "tasks/result",
          "tasks/list");
  private static final List<String> STATELESS_ONLY =
      List.of("subscriptions/listen", "tasks/update");

  private final Switchboard board;
  private final Calls calls;
  private final Introductions introductions;
  private final Audience audience;
  private final Log log;

  public McpDoor(Vertx vertx, Runner runner, Upstreams upstreams, LocalTools local, Log log) {
    this.log = log;
    Routes routes = new Routes(runner, upstreams);
    Tasks tasks = new Tasks(runner);
    board = new Switchboard(vertx, runner, upstreams, routes, new Parking(vertx), tasks, local);
    calls = new Calls(board);
    introductions = new Introductions(board);
    Audience listening = new Audience(runner, upstreams, routes);
    audience = listening;
    upstreams.report(
        listening::listsChanged,
        (link, notification) -> {
          if (notification.method().equals("notifications/tasks/status")) {
            tasks.hear(link, notification);
          } else {
            listening.hear(link, notification);
          }
        });
  }

  Switchboard board() {
    return board;
  }

  void handle(Exchange exchange) {
    try {
      dispatch(exchange);
    } catch (RpcException e) {
      exchange.fail(e);
    } catch (RuntimeException e) {
      log.fault(e);
      exchange.fail(
          new RpcException(
              RpcException.INTERNAL_ERROR,
              "Thymus failed on this request; its log has the cause."));
    }
  }

  private void dispatch(Exchange exchange) {
    String method = exchange.request.method();
    if ((exchange.client.revision().stateless() ? BEFORE_STATELESS : STATELESS_ONLY)
        .contains(method)) {
      throw Routes.methodNotFound();
    }
    switch (method) {
      // Thymus answers these itself.
      case "initialize" ->
          exchange.answer(introductions.initialize(exchange).onSuccess(_ -> admit(exchange)));
      case "server/discover" -> exchange.answer(introductions.discover(exchange));
      case "ping" -> exchange.succeed(JsonObject.EMPTY);
      case "logging/setLevel" -> exchange.answer(setLogLevel(exchange));
      case "resources/unsubscribe" -> {
        session(exchange).listener.unwatch(Calls.required(exchange.params(), "uri"));
        exchange.succeed(JsonObject.EMPTY);
      }
      // These only bring text in: they are results.
      case "tools/list" -> exchange.answer(introductions.list(exchange, Listing.TOOLS));
      case "prompts/list" -> exchange.answer(introductions.list(exchange, Listing.PROMPTS));
      case "resources/list" -> exchange.answer(introductions.list(exchange, Listing.RESOURCES));
      case "resources/templates/list" ->
          exchange.answer(introductions.list(exchange, Listing.TEMPLATES));
      case "tasks/list" -> exchange.answer(board.tasks().list(exchange.origin));
      // These carry data out as well: they are calls, and what comes of them is a result.
      case "resources/subscribe" ->
          exchange.answer(
              audience.watch(session(exchange).listener, Calls.required(exchange.params(), "uri")));
      case "subscriptions/listen" -> audience.listen(exchange);
      case "tasks/get", "tasks/result", "tasks/update", "tasks/cancel" -> calls.relayTask(exchange);
      // So are tools/call, prompts/get, resources/read, completion/complete and any unknown method.
      default -> calls.relay(exchange);
    }
  }

  private void admit(Exchange handshake) {
    if (handshake.session != null) {
      handshake.session.listener.wantsLogs = true;
      audience.join(handshake.session.listener, List.of(Listing.values()));
    }
  }

  private static Future<JsonObject> setLogLevel(Exchange exchange) {
    Client changed =
        exchange.client.withLogLevel(Json.of(Calls.required(exchange.params(), "level")));
    if (exchange.session != null) {
      exchange.session.client = changed;
    }
    return Future.succeededFuture(JsonObject.EMPTY);
  }

  private static Session session(Exchange exchange) {
    if (exchange.session == null) {
      throw new RpcException(
          RpcException.INVALID_REQUEST,
          "Subscriptions need a session: call initialize, and send the Mcp-Session-Id that it returns.");
    }
    return exchange.session;
  }
}
