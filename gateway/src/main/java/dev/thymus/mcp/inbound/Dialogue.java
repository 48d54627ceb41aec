package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of one call, in either era. An older client is asked on the call's stream. A
 * stateless one is answered "input required", and its retry takes the first request's place, so the
 * upstream sees one call however many requests it takes.
 */
final class Dialogue {
  private static final List<String> CAN_RETRY =
      List.of("tools/call", "prompts/get", "resources/read");
  private static final int MOST_QUESTIONS = 100;

  private final Parking parking;
  private final Runnable onLeave;
  private final Map<String, Open> questions = new LinkedHashMap<>();
  private Exchange exchange;

  /** The rest of the upstream's own "input required" result, which the client gets too. */
  private JsonObject wrapping = JsonObject.EMPTY;

  private @Nullable Consumer<Exchange> ending;
  private boolean parked;
  private boolean abandoned;

  private record Open(Json question, Promise<Message.Response> answer) {}

  Dialogue(Parking parking, Exchange first, Runnable onLeave) {
    this.parking = parking;
    this.onLeave = onLeave;
    exchange = first;
    first.onCancel(this::abandon);
  }

  Client client() {
    return exchange.client;
  }

  boolean left() {
    return abandoned || (exchange.over() && !parked);
  }

  boolean attending() {
    return !parked;
  }

  /**
   * Progress goes under the token of the request that is open now, since a retry brings its own.
   */
  void notify(Message.Notification notification) {
    Json token = exchange.params().child(Meta.KEY).get(Meta.PROGRESS_TOKEN);
    if (!notification.method().equals("notifications/progress")) {
      exchange.send(notification);
    } else if (token != null) {
      exchange.send(
          new Message.Notification(
              notification.method(), notification.params().with(Meta.PROGRESS_TOKEN, token)));
    }
  }

  /**
   * Asks each {@code {method, params}}. The answers are {@code {result}} or {@code {error}} under
   * the same keys.
   */
  Future<JsonObject> ask(JsonObject asked, JsonObject wrapper) {
    RpcException obstacle = obstacleTo(asked);
    if (obstacle != null) {
      return Future.failedFuture(obstacle);
    }
    Map<String, Future<Message.Response>> answers = new LinkedHashMap<>();
    asked.forEach(
        (key, question) -> {
          Open open = new Open(question, Promise.promise());
          questions.put(key, open);
          answers.put(key, open.answer().future().onComplete(_ -> questions.remove(key, open)));
          if (!client().revision().stateless() && exchange.session != null) {
            exchange.session.ask(exchange, question, open.answer());
          }
        });
    wrapping = wrapper;
    requireInput();
    return Future.all(List.copyOf(answers.values()))
        .map(
            _ -> {
              Map<String, Json> byKey = new LinkedHashMap<>();
              answers.forEach(
                  (key, answer) ->
                      byKey.put(
                          key,
                          Json.object(
                              answer.result().failed() ? "error" : "result",
                              answer.result().body())));
              return JsonObject.copyOf(byKey);
            });
  }

  /** Takes back the questions that are still open. */
  void withdraw() {
    if (!questions.isEmpty()) {
      List.copyOf(questions.values())
          .forEach(
              open ->
                  open.answer()
                      .tryFail(
                          new RpcException(RpcException.INTERNAL_ERROR, "The call has ended.")));
    }
  }

  /** Gives the last answer, now or when the client is back. */
  void finish(Consumer<Exchange> answer) {
    withdraw();
    ending = answer;
    if (!parked) {
      answer.accept(exchange);
    }
  }

  void resume(Exchange retry) {
    exchange = retry;
    parked = false;
    retry.onCancel(this::abandon);
    if (ending != null) {
      ending.accept(retry);
      return;
    }
    JsonObject responses = retry.params().child("inputResponses");
    Map.copyOf(questions)
        .forEach(
            (key, open) -> {
              if (responses.get(key) instanceof JsonObject result) {
                open.answer().tryComplete(Message.Response.success(Json.of(key), result));
              }
            });
    requireInput();
  }

  void abandon() {
    abandoned = true;
    withdraw();
    onLeave.run();
  }

  private void requireInput() {
    if (client().revision().stateless() && !parked && !exchange.over() && !questions.isEmpty()) {
      Map<String, Json> requests = new LinkedHashMap<>();
      questions.forEach((key, open) -> requests.put(key, open.question()));
      parked = true;
      exchange.succeed(
          wrapping
              .with(Dialect.RESULT_TYPE, "input_required")
              .with("inputRequests", JsonObject.copyOf(requests))
              .with("requestState", parking.park(this, exchange)));
    }
  }

  private @Nullable RpcException obstacleTo(JsonObject asked) {
    for (int i = 0; i < asked.size(); i++) {
      JsonObject missing = client().lacks(asked.value(i));
      if (missing != null) {
        return RpcException.missingCapability(missing, missing.key(0));
      }
    }
    boolean reachable =
        client().revision().stateless()
            ? CAN_RETRY.contains(exchange.request.method()) && parking.hasRoomFor(exchange)
            : exchange.session != null;
    return reachable && !left() && questions.size() + asked.size() <= MOST_QUESTIONS
        ? null
        : new RpcException(RpcException.INVALID_REQUEST, "The client cannot be asked now.");
  }
}
