package dev.thymus.lab.bench;

import dev.thymus.http.EventReader;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** A client for what wrk cannot send: conversations that grow, and streams that stay open. */
final class Chats {
  static final int TURNS = 100;

  private static final int PASTED = 3000;
  private static final long REFUSED = -1;
  private static final int PATIENCE_SECONDS = 120;

  private final HttpClient client;
  private final String key;
  private long number;

  /**
   * The last turn of a conversation: its size, its time through the gateway and without it, and how
   * many turns the injection scanner refused on the way.
   */
  record LastTurn(int bytes, long nanos, long directNanos, int refused) {}

  /** A stream that has been given all of its text but the held end. */
  record Open(int heldCharacters, Future<Boolean> endsWhole) {}

  Chats(Vertx vertx, String key, int connections) {
    client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(connections));
    this.key = key;
  }

  /**
   * An unnamed conversation, in which each turn adds 3 KB from the user and 1 KB from the model.
   */
  LastTurn converse(URI gateway, URI provider) throws IOException, TimeoutException {
    List<JsonObject> messages = new ArrayList<>();
    int refused = 0;
    for (int turn = 1; ; turn++) {
      JsonObject question = Parrot.question(Long.toString(++number));
      messages.add(
          question.with("content", Prose.of(-number, PASTED) + " " + question.text("content")));
      Buffer body = Buffer.buffer(Parrot.request(messages, false).toBytes());
      long nanos = time(gateway, body);
      if (nanos == REFUSED) {
        refused++;
      } else if (turn >= TURNS) {
        return new LastTurn(body.length(), nanos, time(provider, body), refused);
      }
      messages.add(Json.object("role", "assistant", "content", Parrot.answer(number)));
    }
  }

  /** Completes once no more of the text than the limit is still held back. */
  Future<Open> open(URI gateway, int mostHeld) {
    String expected = Parrot.answer(++number);
    Json request = Parrot.request(List.of(Parrot.question(Long.toString(number))), true);
    return post(
        gateway,
        Buffer.buffer(request.toBytes()),
        response -> {
          Promise<Open> open = Promise.promise();
          StringBuilder text = new StringBuilder();
          Future<Boolean> whole = response.end().map(_ -> expected.contentEquals(text));
          response.handler(
              new EventReader(
                  1 << 20,
                  (_, data) -> {
                    if (data[0] == '{') {
                      text.append(
                          Json.parse(data)
                              .list("choices")
                              .getFirst()
                              .child("delta")
                              .text("content", ""));
                    }
                    if (expected.length() - text.length() <= mostHeld) {
                      open.tryComplete(new Open(expected.length() - text.length(), whole));
                    }
                  },
                  () -> {}));
          whole.onComplete(_ -> open.tryFail("a stream ended early: " + response.statusCode()));
          return open.future();
        });
  }

  static <T> List<T> await(List<Future<T>> all) throws TimeoutException {
    return Future.all(all).await(PATIENCE_SECONDS, TimeUnit.SECONDS).list();
  }

  private long time(URI url, Buffer body) throws IOException, TimeoutException {
    long start = System.nanoTime();
    Buffer reply =
        post(url, body, HttpClientResponse::body).await(PATIENCE_SECONDS, TimeUnit.SECONDS);
    long nanos = System.nanoTime() - start;
    if (reply.toString().contains("content_filter")) {
      return REFUSED;
    } else if (!reply.toString().contains(Parrot.answer(number))) {
      throw new IOException("a reply was wrong: " + reply);
    }
    return nanos;
  }

  private <T> Future<T> post(URI url, Buffer body, Function<HttpClientResponse, Future<T>> read) {
    return client
        .request(
            new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(url.toString())
                .putHeader("Authorization", "Bearer " + key))
        .compose(request -> request.send(body).compose(read));
  }
}
