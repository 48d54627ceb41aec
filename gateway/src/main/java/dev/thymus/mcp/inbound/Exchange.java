package dev.thymus.mcp.inbound;

import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Message;
import dev.thymus.runner.Origin;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/**
 * One request of a client, until it is answered. Answers go by exchange, never by id, since clients
 * reuse ids.
 */
final class Exchange {
  final Origin origin;
  final Client client;
  final Message.Request request;

  /** The session that it came in, if any. */
  final @Nullable Session session;

  /** Whether it waits for a person or for events, and not for an upstream's answer. */
  boolean waiting;

  private final Outlet outlet;
  private Runnable onCancel = () -> {};
  private Runnable onLeaving = () -> {};
  private boolean over;

  Exchange(
      Origin origin,
      Client client,
      Message.Request request,
      @Nullable Session session,
      Outlet outlet) {
    this.origin = origin;
    this.client = client;
    this.request = request;
    this.session = session;
    this.outlet = outlet;
    if (session != null) {
      session.opened(this);
    }
  }

  JsonObject params() {
    return request.params();
  }

  /** Whether it has been answered, or the client has gone. */
  boolean over() {
    return over;
  }

  boolean hangUpIfLapsed() {
    return outlet.hangUpIfLapsed();
  }

  boolean send(Message message) {
    return !over && outlet.send(message);
  }

  void succeed(JsonObject result) {
    end(
        Message.Response.success(
            request.id(), Dialect.result(result, request.method(), client.revision())));
  }

  void fail(Throwable cause) {
    Message.Response failure = Message.Response.failure(request.id(), cause);
    end(new Message.Response(request.id(), Dialect.error(failure.body(), client.revision()), true));
  }

  void answer(Future<JsonObject> result) {
    result.onComplete(this::succeed, this::fail);
  }

  void onCancel(Runnable action) {
    onCancel = action;
  }

  /** For work that is of no use once nobody can be given its answer, in any era. */
  void onLeaving(Runnable action) {
    onLeaving = action;
  }

  /** The client no longer wants it, so work on it stops. */
  void cancel() {
    if (!over) {
      end(null);
      onCancel.run();
    }
  }

  /**
   * The connection broke. Before the stateless era that does not cancel a call that has started.
   */
  void disconnect() {
    if (client.revision().stateless()) {
      cancel();
    } else {
      end(null);
    }
  }

  private void end(Message.@Nullable Response response) {
    if (!over) {
      over = true;
      if (session != null) {
        session.closed(this);
      }
      outlet.finish(response == null ? null : response.toJson());
      if (response == null) {
        onLeaving.run();
      }
    }
  }
}
