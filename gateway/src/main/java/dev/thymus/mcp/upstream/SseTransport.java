package dev.thymus.mcp.upstream;

import dev.thymus.http.Bodies;
import dev.thymus.http.EventReader;
import dev.thymus.http.Responses;
import dev.thymus.mcp.upstream.UpstreamException.Fate;
import dev.thymus.mcp.wire.Frame;
import dev.thymus.mcp.wire.Message;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The HTTP+SSE transport of 2024-11-05: one stream from the server, which names where to post. */
final class SseTransport implements Transport {
  private final Surroundings around;
  private final WebEndpoint streamEndpoint;
  private final Inbox inbox;
  private final Promise<WebEndpoint> postEndpoint = Promise.promise();

  /** The notification that ends the handshake must arrive before the requests after it. */
  private Future<WebEndpoint> inOrder = postEndpoint.future();

  private @Nullable HttpClientRequest stream;

  SseTransport(Surroundings around, WebEndpoint endpoint, Inbox inbox) {
    this.around = around;
    this.streamEndpoint = endpoint;
    this.inbox = inbox;
    endpoint
        .open(HttpMethod.GET)
        .compose(
            request -> {
              stream = request;
              return request
                  .putHeader(HttpHeaders.ACCEPT, Responses.EVENT_STREAM)
                  .send()
                  .onSuccess(this::read);
            })
        .onFailure(cause -> inbox.closed("it cannot be reached: " + cause.getMessage()));
  }

  @Override
  public void send(Message message, @Nullable Flight flight) {
    Future<WebEndpoint> posted =
        inOrder.compose(
            endpoint ->
                post(endpoint, message, flight).transform(_ -> Future.succeededFuture(endpoint)));
    if (message instanceof Message.Notification notification
        && notification.method().equals("notifications/initialized")) {
      inOrder = posted;
    }
  }

  @Override
  public Future<?> close() {
    if (stream != null) {
      stream.reset();
    }
    return Future.succeededFuture();
  }

  private Future<?> post(WebEndpoint endpoint, Message message, @Nullable Flight flight) {
    return endpoint
        .open(HttpMethod.POST)
        .compose(
            request ->
                request
                    .putHeader(HttpHeaders.CONTENT_TYPE, Responses.JSON)
                    .send(Buffer.buffer(message.toJson().toBytes())))
        .onComplete(
            posted -> {
              int status = posted.succeeded() ? posted.result().statusCode() : 0;
              if (flight != null && status / 100 != 2) {
                inbox.failed(
                    flight,
                    new UpstreamException(
                        status == 404 ? Fate.SESSION_LOST : Fate.UNKNOWN,
                        status == 0 ? "the connection broke" : WebEndpoint.describe(status)));
              }
            });
  }

  private void read(HttpClientResponse response) {
    response.exceptionHandler(_ -> {});
    if (!WebEndpoint.isEventStream(response)) {
      inbox.closed(
          "no MCP server answers at its url: " + WebEndpoint.describe(response.statusCode()));
      return;
    }
    int limit = around.messageLimit();
    response
        .handler(
            new EventReader(
                limit,
                this::event,
                () ->
                    inbox.closed(String.valueOf(new Bodies.TooLargeException(limit).getMessage()))))
        .end()
        .onComplete(_ -> inbox.closed("its event stream ended"));
  }

  private void event(String name, byte[] data) {
    if (name.equals("message")) {
      inbox.received(Frame.parse(data), null);
    } else if (name.equals("endpoint")) {
      WebEndpoint endpoint =
          streamEndpoint.resolve(new String(data, StandardCharsets.UTF_8).strip());
      if (endpoint == null) {
        inbox.closed("it named an endpoint on another origin, where its credentials may not go");
      } else {
        postEndpoint.tryComplete(endpoint);
      }
    }
  }
}
