package dev.thymus.mcp.inbound;

import dev.thymus.checkpoint.Event;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.Offer;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns each method that carries data out into a {@link Route}, and relays it. */
final class Calls {
  static final String RESUME = "thymus_resume";
  static final JsonObject RESUME_TOOL =
      Json.object(
          "name",
          RESUME,
          "description",
          "Runs, once, a call that Thymus held for approval, after a person has approved it.",
          "inputSchema",
          Json.object(
              "type",
              "object",
              "properties",
              Json.object(
                  "approval_id",
                  Json.object(
                      "type",
                      "string",
                      "description",
                      "The id in Thymus's answer to the held call.")),
              "required",
              List.of("approval_id")));

  private static final JsonObject ROUTING_KEYS =
      Json.object(
          "properties",
          Json.object(
              "name",
              true,
              "arguments",
              true,
              "uri",
              true,
              "ref",
              true,
              "task",
              true,
              "taskId",
              true,
              "requestState",
              true,
              Meta.KEY,
              true));

  private final Switchboard board;

  Calls(Switchboard board) {
    this.board = board;
  }

  void relay(Exchange exchange) {
    JsonObject params = exchange.params();
    if (params.has("requestState")) {
      board.parking().resume(exchange);
    } else if (exchange.request.method().equals("tools/call")
        && RESUME.equals(params.text("name"))) {
      resume(exchange);
    } else if (exchange.request.method().equals("tools/call")
        && board.local().serves(params.text("name", ""))) {
      Promise<Boolean> left = Promise.promise();
      exchange.onLeaving(() -> left.complete(true));
      exchange.answer(
          board
              .local()
              .call(
                  exchange.origin,
                  required(params, "name"),
                  params.child("arguments"),
                  left.future())
              .map(Refusal::marked));
    } else {
      start(exchange, exchange.request.method(), Meta.withoutProtocol(params), null);
    }
  }

  void relayTask(Exchange exchange) {
    refuseLookAlikes(exchange.params(), ROUTING_KEYS);
    new Relay(board, exchange, board.tasks().route(exchange)).start(JsonObject.EMPTY, null);
  }

  private void resume(Exchange exchange) {
    JsonObject arguments = exchange.params().child("arguments");
    String id = arguments.text("approval_id", arguments.text("id", "")).strip();
    board
        .runner()
        .heldRequest(exchange.origin, id)
        .onFailure(exchange::fail)
        .onSuccess(
            held -> {
              Json request = held.request();
              if (request == null) {
                exchange.succeed(Refusal.of(held.otherwise()).result());
              } else if (!"tools/call".equals(request.text("method"))) {
                exchange.succeed(
                    Refusal.toolError(
                        "That request is not for a tool call. Once it is approved, make the same request again."));
              } else {
                start(
                    exchange,
                    "tools/call",
                    Meta.with(
                        request.child("params").without("task"),
                        Meta.PROGRESS_TOKEN,
                        exchange.params().child(Meta.KEY).get(Meta.PROGRESS_TOKEN)),
                    id);
              }
            });
  }

  private void start(
      Exchange exchange, String method, JsonObject params, @Nullable String approvalId) {
    refuseLookAlikes(params, ROUTING_KEYS);
    route(exchange, method, params)
        .onComplete(
            route ->
                new Relay(board, exchange, route)
                    .start(Json.object("method", method, "params", params), approvalId),
            exchange::fail);
  }

  private Future<Route> route(Exchange exchange, String method, JsonObject params) {
    Routes routes = board.routes();
    return switch (method) {
      case "tools/call", "prompts/get" -> {
        Json arguments = params.get("arguments");
        if (arguments != null
            && arguments != Json.Literal.NULL
            && !(arguments instanceof JsonObject)) {
          throw new RpcException(
              RpcException.INVALID_PARAMS, "Invalid params: arguments must be an object");
        }
        yield routes
            .named(
                exchange.origin,
                method.equals("tools/call") ? Listing.TOOLS : Listing.PROMPTS,
                required(params, "name"))
            .map(
                offer ->
                    route(
                        exchange,
                        offer,
                        method,
                        params.with("name", offer.tool().localName()),
                        params.child("arguments"),
                        params.without("name").without("arguments")));
      }
      case "resources/read" ->
          routes
              .resource(exchange.origin, required(params, "uri"))
              .map(
                  offer ->
                      route(
                          exchange,
                          offer,
                          method,
                          params,
                          Json.object("uri", params.get("uri")),
                          params.without("uri")));
      case "completion/complete" -> {
        JsonObject reference = params.child("ref");
        boolean prompt = "ref/prompt".equals(reference.text("type"));
        Future<Offer> found =
            prompt
                ? routes.named(exchange.origin, Listing.PROMPTS, required(reference, "name"))
                : // What the user is typing goes to the server that offers the template, and no
                // further.
                routes
                    .resource(exchange.origin, required(reference, "uri"))
                    .map(
                        offer ->
                            new Offer(
                                offer.link(), offer.link().resources(true), offer.listed(), ""));
        yield found.map(
            offer ->
                route(
                    exchange,
                    offer,
                    method,
                    prompt
                        ? params.with("ref", reference.with("name", offer.tool().localName()))
                        : params,
                    params.without(Meta.KEY),
                    Json.object(Meta.KEY, params.get(Meta.KEY))));
      }
      default ->
          routes
              .unknownMethod(exchange.origin, method)
              .map(offer -> route(exchange, offer, method, params, params, JsonObject.EMPTY));
    };
  }

  private Route route(
      Exchange exchange,
      Offer offer,
      String method,
      JsonObject forwarded,
      Json arguments,
      JsonObject extra) {
    // The progress token never leaves: the upstream is given one of Thymus's own.
    refuseLookAlikes(arguments, offer.tool().definition().child("inputSchema"));
    Event.Call call =
        new Event.Call(
            exchange.origin.principal(),
            offer.tool(),
            arguments,
            Meta.with(extra, Meta.PROGRESS_TOKEN, null),
            Event.Call.Part.FIRST,
            board.routes().withholds(exchange.origin, offer));
    return new Route(offer.link(), method, forwarded, call, call);
  }

  /**
   * Some servers match keys without regard to case, and would act on a name that was never checked.
   */
  private static void refuseLookAlikes(Json value, JsonObject schema) {
    JsonObject declared = schema.child("properties");
    if (value instanceof Json.Array(List<Json> items) && schema.has("items")) {
      items.forEach(item -> refuseLookAlikes(item, schema.child("items")));
    } else if (value instanceof JsonObject object && !declared.isEmpty()) {
      object.forEach(
          (key, child) -> {
            for (int i = 0; i < declared.size(); i++) {
              if (declared.key(i).equalsIgnoreCase(key) && !declared.has(key)) {
                throw new RpcException(
                    RpcException.INVALID_PARAMS,
                    "Invalid params: the key \"%s\" could be taken for \"%s\""
                        .formatted(key, declared.key(i)));
              }
            }
            refuseLookAlikes(child, declared.child(key));
          });
    }
  }

  static String required(JsonObject params, String key) {
    String value = params.text(key, "");
    if (value.isEmpty()) {
      throw new RpcException(
          RpcException.INVALID_PARAMS, "Invalid params: " + key + " must be a string");
    }
    return value;
  }
}
