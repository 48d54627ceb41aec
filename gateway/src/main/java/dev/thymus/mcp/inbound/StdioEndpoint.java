package dev.thymus.mcp.inbound;

import dev.thymus.config.Config;
import dev.thymus.json.Json;
import dev.thymus.mcp.wire.Frame;
import dev.thymus.mcp.wire.LineReader;
import dev.thymus.mcp.wire.LineWriter;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Origin;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** MCP on standard input and output, for the default principal's shared conversation. */
public final class StdioEndpoint implements Outlet {
  /** After the input ends, requests that were piped in get this long to be answered. */
  private static final Duration DRAIN = Duration.ofSeconds(10);

  private static final int DRAIN_POLL_MILLIS = 10;

  private final McpDoor door;
  private final LineWriter out;
  private final Session session;
  private final Promise<Boolean> ended = Promise.promise();

  /** Call it on the event loop. */
  public StdioEndpoint(McpDoor door, Executor loop, InputStream in, OutputStream output) {
    this.door = door;
    out = new LineWriter("stdout", output, loop);
    session = new Session(origin());
    session.standalone = this;
    LineReader.start(
        "stdin",
        in,
        door.board().runner().config().serving().maxMessageBytes(),
        loop,
        frame -> receive(frame, this),
        () -> drain(System.nanoTime() + DRAIN.toNanos()));
  }

  /** Completes when the client has closed its side, and has been answered. */
  public Future<Boolean> ended() {
    return ended.future();
  }

  /** Blocks until the last answers are written. */
  public void flush() throws InterruptedException {
    out.awaitClosed(Duration.ofSeconds(5));
  }

  @Override
  public boolean send(Message message) {
    boolean room = !out.congested() || message instanceof Message.Request;
    if (room) {
      out.write(message.toJson());
    }
    return room;
  }

  @Override
  public void finish(@Nullable Json answer) {
    if (answer != null) {
      out.write(answer);
    }
  }

  private void receive(Frame frame, Outlet outlet) {
    switch (frame) {
      case Frame.Batch(List<Frame> frames) -> {
        Iterator<Frame> each = frames.iterator();
        outlet.split(frames.size(), part -> receive(each.next(), part));
      }
      case Frame.Unreadable(Json id, RpcException problem) ->
          outlet.finish(Message.Response.failure(id, problem).toJson());
      case Message.Request request -> {
        try {
          door.handle(new Exchange(origin(), clientOf(request), request, session, outlet));
        } catch (RpcException e) {
          outlet.finish(Message.Response.failure(request.id(), e).toJson());
        }
      }
      case Message other -> {
        session.receive(other, session.listener.origin);
        outlet.finish(null);
      }
    }
  }

  private Client clientOf(Message.Request request) {
    if (Client.isStateless(request, null)) {
      return Client.ofStateless(request);
    }
    if (request.method().equals("initialize")) {
      session.client = Client.ofHandshake(request.params());
    }
    return session.client;
  }

  private Origin origin() {
    Config.Access access = door.board().runner().config().access();
    Principal principal = access.principals().get(access.defaultPrincipal());
    if (principal == null) {
      throw new RpcException(
          RpcException.REFUSED,
          "The principal " + access.defaultPrincipal() + " is no longer in the configuration.");
    }
    return Origin.of(McpDoor.NAME, principal, null);
  }

  private void drain(long deadline) {
    session.hangUp();
    if (session.idle() || System.nanoTime() > deadline) {
      session.end();
      out.close();
      ended.complete(true);
    } else {
      door.board().vertx().setTimer(DRAIN_POLL_MILLIS, _ -> drain(deadline));
    }
  }
}
