package dev.thymus.http;

import dev.thymus.json.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;

/** Writes JSON answers and server-sent events. */
public final class Responses {
  public static final String EVENT_STREAM = "text/event-stream";
  public static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

  private Responses() {}

  public static void json(HttpServerResponse response, int status, Json body) {
    if (isOpen(response)) {
      response
          .setStatusCode(status)
          .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
          .end(Buffer.buffer(body.toBytes()));
    }
  }

  public static boolean isOpen(HttpServerResponse response) {
    return !response.ended() && !response.closed();
  }

  /**
   * Starts the event stream if need be, and sends a comment, which keeps proxies from closing it.
   */
  public static void keepAlive(HttpServerResponse response) {
    write(response, Buffer.buffer(":\n\n"));
  }

  /** Starts the event stream if need be, and sends one event. Compact JSON holds no line break. */
  public static void event(HttpServerResponse response, String name, Json data) {
    write(
        response,
        Buffer.buffer("event: " + name + "\ndata: ")
            .appendBytes(data.toBytes())
            .appendString("\n\n"));
  }

  /** Starts the event stream if need be, and sends events that are already framed. */
  public static void write(HttpServerResponse response, Buffer text) {
    if (!isOpen(response)) {
      return;
    }
    if (!response.headWritten()) {
      response
          .setChunked(true)
          .putHeader(HttpHeaders.CONTENT_TYPE, EVENT_STREAM)
          .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
          .putHeader("X-Accel-Buffering", "no");
    }
    response.write(text);
  }
}
