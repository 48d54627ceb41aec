package dev.thymus.mcp.upstream;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Message;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request to an upstream, from before it is sent until it is answered or given up. */
public final class Flight {
  final String method;
  final JsonObject params;
  final @Nullable Requester requester;

  /** The {@code Mcp-Param} headers that go with it. */
  final Map<String, Json> mirrored;

  final Promise<Message.Response> answer = Promise.promise();

  Json id = Json.Literal.NULL;
  long startNanos;
  long activeNanos;
  int openQuestions;
  @Nullable Connection connection;

  /** Closes the HTTP exchange that carries it, if one does. */
  Runnable abort = () -> {};

  /** Set for {@code subscriptions/listen}, which is never answered and never times out. */
  @Nullable Consumer<Message.Notification> subscriber;

  public Flight(
      String method, JsonObject params, @Nullable Requester requester, Map<String, Json> mirrored) {
    this.method = method;
    this.params = params;
    this.requester = requester;
    this.mirrored = mirrored;
  }

  /** A request of Thymus's own. */
  public Flight(String method, JsonObject params) {
    this(method, params, null, Map.of());
  }

  /** Fails with an {@link UpstreamException} when no answer comes. */
  public Future<Message.Response> answer() {
    return answer.future();
  }

  /** Tells the server to stop, or makes sure that it is never asked. */
  public void cancel(String reason) {
    if (connection == null) {
      answer.tryFail(new UpstreamException(UpstreamException.Fate.NOT_SENT, reason));
    } else {
      connection.cancel(this, reason);
    }
  }

  boolean over() {
    return answer.future().isComplete();
  }
}
