package dev.thymus.lab.bench;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/**
 * The provider behind every gateway. It answers a question about a ticket with 1 KB of prose. A
 * stream gets its text in pieces of a token's size, and then waits for {@link #endStreams}.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows up in the client's count.
final class Parrot {
  static final String PATH = "/v1/chat/completions";

  /** A right reply has the text asked for, from its start to its end. */
  static final List<String> MARKERS = List.of("chatcmpl-", "Ticket ", "End of ticket ");

  private static final int ANSWER = 1000;
  private static final int TOKEN = 4;
  private static final int TAIL = 200;
  private static final String ASKS = "about ticket ";

  private final Vertx vertx;
  private final List<HttpServerResponse> streams = new ArrayList<>();
  private final URI url;

  Parrot(Vertx vertx) {
    this.vertx = vertx;
    int port =
        vertx
            .createHttpServer()
            .requestHandler(this::handle)
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    url = URI.create("http://127.0.0.1:" + port + PATH);
  }

  URI url() {
    return url;
  }

  static JsonObject question(String number) {
    return Json.object(
        "role",
        "user",
        "content",
        "What was decided " + ASKS + number + "? Please keep it to one paragraph.");
  }

  /** The stream flag comes last, where it is found without parsing. */
  static JsonObject request(List<JsonObject> messages, boolean stream) {
    return Json.object("model", "gpt-bench", "messages", messages, "stream", stream);
  }

  static String answer(long number) {
    return "Ticket %d. %s End of ticket %d."
        .formatted(number, Prose.of(number, ANSWER - 100), number);
  }

  synchronized void endStreams() {
    for (HttpServerResponse stream : streams) {
      vertx.runOnContext(_ -> stream.end(chunk(JsonObject.EMPTY, "stop") + "data: [DONE]\n\n"));
    }
    streams.clear();
  }

  /** Reads only the end of a request, so that a long one costs the provider next to nothing. */
  private void handle(HttpServerRequest request) {
    request.bodyHandler(
        body -> {
          String tail = body.getString(Math.max(0, body.length() - TAIL), body.length());
          int start = tail.lastIndexOf(ASKS) + ASKS.length();
          long number = Long.parseLong(tail, start, tail.indexOf('?', start), 10);
          if (tail.contains("\"stream\":true")) {
            stream(request.response(), answer(number));
          } else {
            request.response().putHeader("content-type", "application/json");
            request.response().end(Buffer.buffer(completion(number).toBytes()));
          }
        });
  }

  private synchronized void stream(HttpServerResponse response, String text) {
    streams.add(response.setChunked(true).putHeader("content-type", "text/event-stream"));
    for (int at = 0; at < text.length(); at += TOKEN) {
      String piece = text.substring(at, Math.min(text.length(), at + TOKEN));
      response.write(chunk(Json.object("content", piece), ""));
    }
  }

  private static String chunk(JsonObject delta, String reason) {
    Json choice =
        Json.object(
            "index", 0, "delta", delta, "finish_reason", Json.of(reason.isEmpty() ? null : reason));
    return "data: " + envelope("chat.completion.chunk", 0, choice) + "\n\n";
  }

  private static Json completion(long number) {
    Json message = Json.object("role", "assistant", "content", answer(number));
    return envelope(
            "chat.completion",
            number,
            Json.object("index", 0, "message", message, "finish_reason", "stop"))
        .with(
            "usage",
            Json.object("prompt_tokens", 20, "completion_tokens", 230, "total_tokens", 250));
  }

  private static JsonObject envelope(String kind, long number, Json choice) {
    return Json.object(
        "id",
        "chatcmpl-" + number,
        "object",
        kind,
        "created",
        1,
        "model",
        "gpt-bench",
        "choices",
        Json.array(choice));
  }
}
