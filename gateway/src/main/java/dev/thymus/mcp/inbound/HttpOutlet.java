package dev.thymus.mcp.inbound;

import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.server.Visit;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One HTTP response. It is plain JSON unless something has to be said before the answer. */
final class HttpOutlet implements Outlet {
  private static final int BACKLOG_BYTES = 4 << 20;

  private final HttpServerResponse response;
  private final HttpConnection connection;
  private final Set<HttpOutlet> open;
  private final BooleanSupplier lapsed;
  private final boolean streams;
  private final boolean onlyStreams;
  private boolean quiet;

  /** Whether errors set the status, as they do in the stateless era. */
  boolean strictStatus;

  /** It is in {@code open} for as long as it may need keeping alive. */
  HttpOutlet(Visit visit, Set<HttpOutlet> open) {
    HttpServerRequest request = visit.request();
    lapsed = visit.lapsed();
    response = request.response();
    connection = request.connection();
    this.open = open;
    String accept = request.headers().get(HttpHeaders.ACCEPT);
    streams = accept != null && accept.contains(Responses.EVENT_STREAM);
    onlyStreams = Responses.EVENT_STREAM.equals(accept);
    if (streams) {
      open.add(this);
    }
  }

  /** Called at intervals: a response that has been quiet for a whole one gets a comment. */
  void keepAlive() {
    if (quiet && !hangUpIfLapsed()) {
      Responses.keepAlive(response);
    }
    quiet = true;
  }

  @Override
  public boolean send(Message message) {
    if (!streams
        || hangUpIfLapsed()
        || !Responses.isOpen(response)
        || (response.setWriteQueueMaxSize(BACKLOG_BYTES).writeQueueFull()
            && message instanceof Message.Notification)) {
      return false;
    }
    Responses.event(response, "message", message.toJson());
    return true;
  }

  @Override
  public boolean hangUpIfLapsed() {
    boolean gone = lapsed.getAsBoolean();
    if (gone) {
      connection.close();
    }
    return gone;
  }

  @Override
  public void finish(@Nullable Json answer) {
    open.remove(this);
    if (!Responses.isOpen(response)) {
      return;
    }
    if (answer == null) {
      (response.headWritten() ? response : response.setStatusCode(202)).end();
    } else if (response.headWritten() || (onlyStreams && statusOf(answer) == 200)) {
      Responses.event(response, "message", answer);
      response.end();
    } else {
      Responses.json(response, statusOf(answer), answer);
    }
  }

  /** Refuses the request as a whole. */
  void refuse(int status, Json id, RpcException problem) {
    open.remove(this);
    Responses.json(response, status, Message.Response.failure(id, problem).toJson());
  }

  private int statusOf(Json answer) {
    return switch (strictStatus ? (int) answer.child("error").whole("code", 0) : 0) {
      case RpcException.METHOD_NOT_FOUND -> 404;
      case RpcException.HEADER_MISMATCH,
          RpcException.MISSING_CAPABILITY,
          RpcException.UNSUPPORTED_VERSION ->
          400;
      default -> 200;
    };
  }
}
