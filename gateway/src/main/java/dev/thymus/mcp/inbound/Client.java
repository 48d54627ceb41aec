package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Message;
import dev.thymus.mcp.wire.Meta;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import org.jspecify.annotations.Nullable;

/**
 * What a client has said of itself, in its handshake or in the request.
 *
 * @param logLevel the least severe message that it wants, or null for none
 */
record Client(
    Revision revision, JsonObject capabilities, JsonObject info, @Nullable String logLevel) {
  /** A client that skipped the handshake, as curl and workflow tools do. */
  static Client plain(Revision revision) {
    return new Client(revision, JsonObject.EMPTY, Meta.THYMUS, null);
  }

  static Client ofHandshake(JsonObject params) {
    Revision asked = Revision.of(params.text("protocolVersion"));
    Revision revision = asked == null || asked.stateless() ? Revision.LAST_WITH_HANDSHAKE : asked;
    return new Client(
        revision,
        params.child("capabilities"),
        params.child("clientInfo"),
        Meta.LOG_LEVELS.getFirst());
  }

  /** Whether the request belongs to the stateless era, or to one that Thymus does not know. */
  static boolean isStateless(Message.Request request, @Nullable String versionHeader) {
    String named = request.params().child(Meta.KEY).text(Meta.VERSION);
    String version =
        named != null ? named : request.method().equals("initialize") ? null : versionHeader;
    Revision revision = Revision.of(version);
    return request.method().equals("server/discover")
        || (version != null && (revision == null || revision.stateless()));
  }

  static Client ofStateless(Message.Request request) {
    JsonObject meta = request.params().child(Meta.KEY);
    String version = meta.text(Meta.VERSION);
    if (version != null && Revision.of(version) != Revision.LATEST) {
      throw unsupported(version);
    }
    if (version == null || !(meta.get(Meta.CAPABILITIES) instanceof JsonObject capabilities)) {
      throw new RpcException(
          RpcException.INVALID_PARAMS,
          "Invalid params: _meta must hold " + Meta.VERSION + " and " + Meta.CAPABILITIES);
    }
    return new Client(Revision.LATEST, capabilities, meta.child(Meta.CLIENT_INFO), null)
        .withLogLevel(meta.get(Meta.LOG_LEVEL));
  }

  static RpcException unsupported(String version) {
    return new RpcException(
        RpcException.UNSUPPORTED_VERSION,
        "Unsupported protocol version",
        Json.object("supported", Revision.dates(), "requested", version));
  }

  Client withLogLevel(@Nullable Json level) {
    if (level != null && !Meta.LOG_LEVELS.contains(level.plain())) {
      throw new RpcException(
          RpcException.INVALID_PARAMS,
          "Invalid params: the log level must be one of " + Meta.LOG_LEVELS);
    }
    return level == null ? this : new Client(revision, capabilities, info, level.plain());
  }

  boolean wants(Message.Notification notification) {
    return !notification.method().equals("notifications/message")
        || (logLevel != null
            && Meta.LOG_LEVELS.indexOf(notification.params().text("level", ""))
                >= Meta.LOG_LEVELS.indexOf(logLevel));
  }

  /** The capability that a question needs and this client lacks, or null. */
  @Nullable JsonObject lacks(Json question) {
    String method = question.text("method", "");
    String name = method.split("/", -1)[0];
    JsonObject declared = capabilities.child(name);
    String feature =
        switch (method) {
          // An empty elicitation capability is the older way to say "forms".
          case "elicitation/create" ->
              question.child("params").text("mode", "form").equals("url")
                  ? "url"
                  : declared.isEmpty() ? "" : "form";
          case "sampling/createMessage" -> question.child("params").has("tools") ? "tools" : "";
          default -> "";
        };
    return capabilities.has(name) && (feature.isEmpty() || declared.has(feature))
        ? null
        : Json.object(
            name, feature.isEmpty() ? JsonObject.EMPTY : Json.object(feature, JsonObject.EMPTY));
  }

  /** For a stateless upstream. Thymus itself follows the tasks that an older client could not. */
  JsonObject asMeta() {
    JsonObject declared =
        revision.stateless()
            ? capabilities
            : capabilities
                .without("tasks")
                .with(
                    "extensions",
                    capabilities.child("extensions").with(Meta.TASKS_EXTENSION, JsonObject.EMPTY));
    return Json.object(
        Meta.CAPABILITIES,
        declared,
        Meta.CLIENT_INFO,
        info.isEmpty() ? null : info,
        Meta.LOG_LEVEL,
        logLevel);
  }
}
