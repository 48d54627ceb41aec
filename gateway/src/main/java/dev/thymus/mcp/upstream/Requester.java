package dev.thymus.mcp.upstream;

import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Message;
import dev.thymus.runner.Origin;
import io.vertx.core.Future;

/** The caller behind a request to an upstream, who gets what the server says about it meanwhile. */
public interface Requester {
  Origin origin();

  /** Equal for requests that are known to come from one client. */
  Object client();

  /** The client's capabilities, identity and log level, as a stateless request carries them. */
  JsonObject protocolMeta();

  void notify(Message.Notification notification);

  /** Puts the server's question to the client. */
  Future<Message.Response> ask(Message.Request question);
}
