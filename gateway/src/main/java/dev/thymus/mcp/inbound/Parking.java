package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.store.Tokens;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Calls whose stateless client is away finding answers. The {@code requestState} that it is given
 * is a random handle: it cannot be forged, tells nothing, and fits one retry of that very call.
 */
final class Parking {
  private static final long LIFETIME_MILLIS = TimeUnit.MINUTES.toMillis(10);
  private static final int MOST_PER_PRINCIPAL = 1000;

  private final Vertx vertx;
  private final Map<String, Parked> parked = new HashMap<>();

  private record Parked(Dialogue dialogue, Exchange last, long timer) {}

  Parking(Vertx vertx) {
    this.vertx = vertx;
  }

  boolean hasRoomFor(Exchange exchange) {
    return parked.size() < MOST_PER_PRINCIPAL
        || parked.values().stream()
                .filter(
                    other -> other.last().origin.principal().equals(exchange.origin.principal()))
                .count()
            < MOST_PER_PRINCIPAL;
  }

  String park(Dialogue dialogue, Exchange exchange) {
    String state = Tokens.random(24);
    long timer =
        vertx.setTimer(
            LIFETIME_MILLIS,
            _ -> {
              parked.remove(state);
              dialogue.abandon();
            });
    parked.put(state, new Parked(dialogue, exchange, timer));
    return state;
  }

  /** Hands a retry to the call that it continues. */
  void resume(Exchange retry) {
    String state = retry.params().text("requestState", "");
    Parked found = parked.get(state);
    if (found == null || !identity(found.last()).equals(identity(retry))) {
      throw new RpcException(
          RpcException.INVALID_PARAMS,
          "Invalid requestState: it is unknown, used, expired or from another call. Make the call again without it.");
    }
    parked.remove(state);
    vertx.cancelTimer(found.timer());
    found.dialogue().resume(retry);
  }

  private static Json identity(Exchange exchange) {
    Message.Request request = exchange.request;
    return Json.array(
        exchange.origin.principal().name(),
        exchange.origin.conversation(),
        request.method(),
        Json.of(request.params().get("name")),
        Json.of(request.params().get("uri")),
        request.params().child("arguments").sorted());
  }
}
