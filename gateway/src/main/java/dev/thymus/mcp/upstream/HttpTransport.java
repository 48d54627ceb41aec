package dev.thymus.mcp.upstream;

import dev.thymus.http.Bodies;
import dev.thymus.http.EventReader;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.upstream.UpstreamException.Fate;
import dev.thymus.mcp.wire.Frame;
import dev.thymus.mcp.wire.McpHeaders;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Revision;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Streamable HTTP, in both its eras. */
final class HttpTransport implements Transport {
  private static final CharSequence ACCEPTED =
      HttpHeaders.createOptimized("application/json, " + Responses.EVENT_STREAM);
  private static final int MOST_REDIRECTS = 3;

  private final Surroundings around;
  private final Inbox inbox;
  private WebEndpoint endpoint;
  private @Nullable Revision revision = Revision.LATEST;
  private @Nullable String session;
  private @Nullable HttpClientRequest standalone;

  /** The notification that ends the handshake must arrive before the requests after it. */
  private Future<?> inOrder = Future.succeededFuture();

  private int redirects;
  private boolean closed;

  HttpTransport(Surroundings around, WebEndpoint endpoint, Inbox inbox) {
    this.around = around;
    this.endpoint = endpoint;
    this.inbox = inbox;
  }

  @Override
  public void negotiated(Revision settled) {
    revision = settled;
  }

  @Override
  public boolean streamPerRequest() {
    return true;
  }

  @Override
  public void send(Message message, @Nullable Flight flight) {
    if (flight != null && flight.method.equals("initialize")) {
      revision = null;
      session = null;
    }
    if (message instanceof Message.Notification notification
        && notification.method().equals("notifications/initialized")) {
      inOrder = post(message, null);
    } else if (inOrder.isComplete()) {
      post(message, flight);
    } else {
      inOrder.onComplete(_ -> post(message, flight));
    }
  }

  @Override
  public void listen() {
    inOrder.onComplete(_ -> openStream(null, ""));
  }

  @Override
  public Future<?> close() {
    closed = true;
    if (standalone != null) {
      standalone.reset();
    }
    return session == null
        ? Future.succeededFuture()
        : endpoint
            .open(HttpMethod.DELETE)
            .compose(request -> label(request).send())
            .timeout(500, TimeUnit.MILLISECONDS)
            .mapEmpty()
            .otherwiseEmpty();
  }

  private Future<?> post(Message message, @Nullable Flight flight) {
    return endpoint
        .open(HttpMethod.POST)
        .onFailure(cause -> unreachable(flight, cause))
        .compose(
            request -> {
              MultiMap headers =
                  label(request)
                      .headers()
                      .set(HttpHeaders.CONTENT_TYPE, Responses.JSON)
                      .set(HttpHeaders.ACCEPT, ACCEPTED);
              if (flight != null && message instanceof Message.Request sent) {
                if (flight.over()) {
                  return request.reset();
                }
                flight.abort = request::reset;
                mirror(sent, flight, headers);
              }
              return request
                  .send(Buffer.buffer(message.toJson().toBytes()))
                  .onSuccess(response -> read(response, message, flight))
                  .onFailure(
                      cause ->
                          fail(flight, Fate.UNKNOWN, "the connection broke: " + cause.getMessage()))
                  .mapEmpty();
            });
  }

  private HttpClientRequest label(HttpClientRequest request) {
    if (revision != null) {
      request.putHeader(McpHeaders.VERSION, revision.date());
    }
    return session == null ? request : request.putHeader(McpHeaders.SESSION, session);
  }

  private void mirror(Message.Request request, Flight flight, MultiMap headers) {
    if (revision == null || !revision.stateless()) {
      return;
    }
    headers.set(McpHeaders.METHOD, McpHeaders.encode(request.method()));
    String name = McpHeaders.nameOf(request);
    if (name != null) {
      headers.set(McpHeaders.NAME, McpHeaders.encode(name));
    }
    flight.mirrored.forEach(
        (header, value) -> {
          if (value != Json.Literal.NULL) {
            headers.set(header, McpHeaders.encode(value.plain()));
          }
        });
  }

  private void read(HttpClientResponse response, Message sent, @Nullable Flight flight) {
    response.exceptionHandler(_ -> {});
    int status = response.statusCode();
    WebEndpoint moved =
        status == 307 || status == 308
            ? endpoint.resolve(response.getHeader(HttpHeaders.LOCATION))
            : null;
    if (moved != null
        && flight != null
        && flight.requester == null
        && redirects++ < MOST_REDIRECTS) {
      endpoint = moved;
      post(sent, flight);
    } else if (flight != null) {
      session =
          flight.method.equals("initialize") ? response.getHeader(McpHeaders.SESSION) : session;
      if (WebEndpoint.isEventStream(response)) {
        readEvents(response, flight, "");
      } else {
        Bodies.read(response, around.messageLimit())
            .onComplete(
                body -> readBody(status, body, flight),
                cause -> fail(flight, Fate.UNKNOWN, String.valueOf(cause.getMessage())));
      }
    }
  }

  private void readBody(int status, byte[] body, Flight flight) {
    Frame frame = Frame.parse(body);
    boolean answered =
        frame instanceof Message.Response response && response.id().equals(flight.id);
    if (session != null
        && (status == 404 || (status == 400 && !answered))
        && forgotSession(status, frame, body)) {
      fail(flight, Fate.SESSION_LOST, "it no longer knows the session");
    } else if (answered || (status == 200 && !(frame instanceof Message.Response))) {
      inbox.received(frame, flight);
      fail(flight, Fate.UNKNOWN, "it sent no answer");
    } else {
      String detail =
          frame instanceof Message.Response(_, JsonObject error, boolean failed) && failed
              ? " (" + error.text("message", "") + ")"
              : "";
      fail(
          flight,
          status == 400 || status == 404 || status == 405
              ? Fate.WRONG_TRANSPORT
              : status / 100 == 4 ? Fate.NOT_SENT : Fate.UNKNOWN,
          WebEndpoint.describe(status) + detail);
    }
  }

  /**
   * The specification says 404. Servers built from the SDK's examples say 400 and name the session.
   */
  private static boolean forgotSession(int status, Frame frame, byte[] body) {
    boolean namesSession =
        new String(body, StandardCharsets.UTF_8).toLowerCase(Locale.ROOT).contains("session");
    return namesSession || (status == 404 && !(frame instanceof Message.Response));
  }

  /**
   * Reads a request's own stream, or with no flight the standalone one, and picks it up again if it
   * is cut.
   */
  private void readEvents(
      HttpClientResponse response, @Nullable Flight flight, String resumedAfter) {
    EventReader events =
        new EventReader(
            around.messageLimit(),
            (name, data) -> {
              if (name.equals("message")) {
                inbox.received(Frame.parse(data), flight);
              }
            },
            () -> {
              fail(
                  flight,
                  Fate.UNKNOWN,
                  String.valueOf(new Bodies.TooLargeException(around.messageLimit()).getMessage()));
              response.request().reset();
            });
    response
        .handler(events)
        .end()
        .onComplete(
            _ ->
                resume(
                    flight,
                    events.lastId().isEmpty() ? resumedAfter : events.lastId(),
                    events.retryMillis()));
  }

  private void resume(@Nullable Flight flight, String lastId, long pauseMillis) {
    if (flight != null && (lastId.isEmpty() || revision == Revision.LATEST)) {
      fail(flight, Fate.UNKNOWN, "its stream ended before the answer");
    } else if (flight == null || !flight.over()) {
      around.vertx().setTimer(Math.max(100, pauseMillis), _ -> openStream(flight, lastId));
    }
  }

  private void openStream(@Nullable Flight flight, String lastId) {
    if (closed || (flight != null && flight.over())) {
      return;
    }
    endpoint
        .open(HttpMethod.GET)
        .compose(
            request -> {
              if (flight == null) {
                standalone = request;
              } else {
                flight.abort = request::reset;
              }
              label(request).putHeader(HttpHeaders.ACCEPT, Responses.EVENT_STREAM);
              return (lastId.isEmpty()
                      ? request
                      : request.putHeader("Last-Event-ID", McpHeaders.encode(lastId)))
                  .send()
                  .onSuccess(response -> readStream(response, flight, lastId));
            })
        .onFailure(cause -> inbox.closed("it cannot be reached: " + cause.getMessage()));
  }

  private void readStream(HttpClientResponse response, @Nullable Flight flight, String lastId) {
    response.exceptionHandler(_ -> {});
    if (WebEndpoint.isEventStream(response)) {
      readEvents(response, flight, lastId);
    } else {
      // A server need not offer a standalone stream.
      fail(
          flight,
          Fate.UNKNOWN,
          "its stream could not be resumed: " + WebEndpoint.describe(response.statusCode()));
    }
  }

  private void unreachable(@Nullable Flight flight, Throwable cause) {
    String reason = "it cannot be reached: " + cause.getMessage();
    fail(flight, Fate.NOT_SENT, reason);
    inbox.closed(reason);
  }

  private void fail(@Nullable Flight flight, Fate fate, String reason) {
    if (flight != null && !flight.over()) {
      inbox.failed(flight, new UpstreamException(fate, reason));
    }
  }
}
