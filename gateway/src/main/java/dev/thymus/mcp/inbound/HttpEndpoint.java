package dev.thymus.mcp.inbound;

import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.mcp.wire.Frame;
import dev.thymus.mcp.wire.McpHeaders;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import dev.thymus.runner.Origin;
import dev.thymus.server.Endpoint;
import dev.thymus.server.Visit;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MCP over Streamable HTTP: stateless requests, sessions, and plain JSON-RPC clients that have
 * neither.
 */
public final class HttpEndpoint implements Endpoint {
  private static final int KEEP_ALIVE_MILLIS = 10_000;
  private static final int INLINE_PARSE_BYTES = 256 << 10;

  private final McpDoor door;
  private final Sessions sessions;
  private final Set<HttpOutlet> streaming = new HashSet<>();

  /** Call it on the event loop. */
  public HttpEndpoint(McpDoor door) {
    this.door = door;
    Switchboard board = door.board();
    sessions = new Sessions(() -> board.runner().config().serving());
    board
        .vertx()
        .setPeriodic(
            board.runner().config().serving().sessionSweep().toMillis(), _ -> sessions.sweep());
    board
        .vertx()
        .setPeriodic(KEEP_ALIVE_MILLIS, _ -> List.copyOf(streaming).forEach(HttpOutlet::keepAlive));
  }

  public int activeSessions() {
    return sessions.size();
  }

  @Override
  public Json error(int status, String message) {
    return Message.Response.failure(
            Json.Literal.NULL,
            new RpcException(
                status == 401 || status == 403
                    ? RpcException.REFUSED
                    : RpcException.INVALID_REQUEST,
                message))
        .toJson();
  }

  @Override
  public void handle(Visit visit) {
    HttpServerRequest request = visit.request();
    Origin origin = Origin.of(McpDoor.NAME, visit.principal(), visit.conversation());
    String method = request.method().name();
    if (method.equals("POST")) {
      parse(visit.body())
          .onComplete(
              frame -> post(visit, origin, frame),
              cause -> Responses.json(request.response(), 500, error(500, cause.toString())));
      return;
    }
    String id = request.headers().get(McpHeaders.SESSION);
    Session session = id == null ? null : sessions.use(id, origin);
    if (id == null || !(method.equals("GET") || method.equals("DELETE"))) {
      Responses.json(
          request.response().putHeader(HttpHeaders.ALLOW, "POST"),
          405,
          error(405, "Send JSON-RPC by POST. GET and DELETE need an Mcp-Session-Id."));
    } else if (session == null) {
      Responses.json(
          request.response(),
          404,
          Message.Response.failure(Json.Literal.NULL, unknownSession()).toJson());
    } else if (method.equals("GET")) {
      stream(visit, session);
    } else {
      sessions.end(id);
      request.response().end();
    }
  }

  private Future<Frame> parse(byte[] body) {
    return body.length <= INLINE_PARSE_BYTES
        ? Future.succeededFuture(Frame.parse(body))
        : door.board()
            .vertx()
            .executeBlocking(() -> Frame.parse(body), false)
            .map(Objects::requireNonNull);
  }

  private void post(Visit visit, Origin origin, Frame frame) {
    HttpServerRequest request = visit.request();
    if (request.response().closed()) {
      return;
    }
    HttpOutlet outlet = new HttpOutlet(visit, streaming);
    List<Exchange> exchanges = new ArrayList<>(1);
    request.response().closeHandler(_ -> exchanges.forEach(Exchange::disconnect));
    Json id =
        frame instanceof Message.Request call
            ? call.id()
            : frame instanceof Frame.Unreadable bad ? bad.id() : Json.Literal.NULL;
    outlet.strictStatus =
        frame instanceof Message.Request call
            && Client.isStateless(call, request.headers().get(McpHeaders.VERSION));
    boolean opens = frame instanceof Message.Request call && call.method().equals("initialize");
    String sessionId =
        outlet.strictStatus || opens ? null : request.headers().get(McpHeaders.SESSION);
    Session session = sessionId == null ? null : sessions.use(sessionId, origin);
    if (sessionId != null && session == null) {
      outlet.refuse(404, id, unknownSession());
      return;
    }
    try {
      if (frame instanceof Frame.Batch(List<Frame> frames)) {
        Iterator<Frame> each = frames.iterator();
        outlet.split(
            frames.size(),
            part -> receivePart(request, origin, session, each.next(), part, exchanges));
      } else {
        receive(request, origin, session, frame, outlet, exchanges);
      }
    } catch (RpcException e) {
      outlet.refuse(400, id, e);
    }
  }

  private void receivePart(
      HttpServerRequest request,
      Origin origin,
      @Nullable Session session,
      Frame frame,
      Outlet part,
      List<Exchange> exchanges) {
    try {
      receive(request, origin, session, frame, part, exchanges);
    } catch (RpcException e) {
      part.finish(
          Message.Response.failure(
                  frame instanceof Message.Request call ? call.id() : Json.Literal.NULL, e)
              .toJson());
    }
  }

  private void receive(
      HttpServerRequest request,
      Origin origin,
      @Nullable Session session,
      Frame frame,
      Outlet outlet,
      List<Exchange> exchanges) {
    if (frame instanceof Frame.Unreadable unreadable) {
      throw unreadable.problem();
    } else if (frame instanceof Message.Request call) {
      exchanges.add(open(request, origin, session, call, outlet));
      door.handle(exchanges.getLast());
    } else {
      if (session != null && frame instanceof Message message) {
        session.receive(message, origin);
      }
      outlet.finish(null);
    }
  }

  private Exchange open(
      HttpServerRequest request,
      Origin origin,
      @Nullable Session session,
      Message.Request call,
      Outlet outlet) {
    String version = request.headers().get(McpHeaders.VERSION);
    boolean stateless = Client.isStateless(call, version);
    if (stateless
        && version != null
        && Revision.of(version) == null
        && !call.params().child(Meta.KEY).has(Meta.VERSION)) {
      throw Client.unsupported(version);
    }
    HeaderAgreement.check(
        request.headers(), call, stateless, door.board().upstreams().directory(origin.principal()));
    if (stateless) {
      return new Exchange(origin, Client.ofStateless(call), call, null, outlet);
    } else if (call.method().equals("initialize") && !request.response().headWritten()) {
      Session fresh = new Session(origin);
      fresh.client = Client.ofHandshake(call.params());
      request.response().putHeader(McpHeaders.SESSION, sessions.add(fresh));
      return new Exchange(origin, fresh.client, call, fresh, outlet);
    }
    return new Exchange(
        origin,
        session != null
            ? session.client
            : Client.plain(
                Objects.requireNonNullElse(Revision.of(version), Revision.LAST_WITH_HANDSHAKE)),
        call,
        session,
        outlet);
  }

  private void stream(Visit visit, Session session) {
    HttpServerRequest request = visit.request();
    HttpOutlet outlet = new HttpOutlet(visit, streaming);
    if (session.standalone != null) {
      session.standalone.finish(null);
    }
    session.standalone = outlet;
    request
        .response()
        .closeHandler(
            _ -> {
              outlet.finish(null);
              session.standalone = outlet.equals(session.standalone) ? null : session.standalone;
            });
    Responses.keepAlive(request.response());
  }

  private static RpcException unknownSession() {
    return new RpcException(
        RpcException.INVALID_REQUEST,
        "Session not found: it has ended or expired. Call initialize again.");
  }
}
