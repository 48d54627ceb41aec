package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.Origin;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A protocol session, or the stdio channel. It holds no security state: taint belongs to
 * conversations.
 */
final class Session {
  final Listener listener;
  Client client = Client.plain(Revision.LAST_WITH_HANDSHAKE);

  /** Where notifications go that belong to no request. */
  @Nullable Outlet standalone;

  private final Set<Exchange> exchanges = new HashSet<>();
  private final Map<Json, Promise<Message.Response>> questions = new HashMap<>();
  private long lastQuestion;

  Session(Origin origin) {
    listener = new Listener(origin, this::notify);
  }

  boolean idle() {
    return exchanges.isEmpty();
  }

  void opened(Exchange exchange) {
    exchanges.add(exchange);
  }

  void closed(Exchange exchange) {
    exchanges.remove(exchange);
  }

  /** Puts a question on the exchange's stream. Settling the promise from outside withdraws it. */
  void ask(Exchange exchange, Json question, Promise<Message.Response> answer) {
    Json id = Json.of(++lastQuestion);
    questions.put(id, answer);
    answer
        .future()
        .onComplete(
            _ -> {
              if (questions.remove(id) != null) {
                exchange.send(
                    new Message.Notification(
                        "notifications/cancelled", Json.object("requestId", id)));
              }
            });
    if (!exchange.send(
        new Message.Request(id, question.text("method", ""), question.child("params")))) {
      answer.tryFail(
          new RpcException(
              RpcException.INVALID_REQUEST,
              "The client has no stream on which it could be asked."));
    }
  }

  /**
   * Takes in what a client sends that is no request. Anything unknown stops here, as nothing has
   * checked it.
   */
  void receive(Message message, Origin from) {
    if (message instanceof Message.Response response) {
      Promise<Message.Response> question = questions.remove(response.id());
      if (question != null) {
        question.tryComplete(response);
      }
    } else if (message instanceof Message.Notification(String method, JsonObject params)
        && method.equals("notifications/cancelled")) {
      List<Exchange> named =
          exchanges.stream()
              .filter(
                  exchange ->
                      exchange.request.id().equals(params.get("requestId"))
                          && exchange.origin.conversation().equals(from.conversation()))
              .toList();
      if (named.size() == 1) {
        named.getFirst().cancel();
      }
    }
  }

  /** The client can send no more, so what waits on it, or only listens, ends now. */
  void hangUp() {
    new ArrayList<>(exchanges)
        .stream().filter(exchange -> exchange.waiting).forEach(Exchange::cancel);
    List.copyOf(questions.values())
        .forEach(
            question ->
                question.tryFail(
                    new RpcException(RpcException.INTERNAL_ERROR, "The client has left.")));
  }

  void end() {
    new ArrayList<>(exchanges).forEach(Exchange::cancel);
    listener.close();
    if (standalone != null) {
      standalone.finish(null);
    }
  }

  private void notify(Message.Notification notification) {
    if (standalone != null && client.wants(notification)) {
      standalone.send(notification);
    }
  }
}
