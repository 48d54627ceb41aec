package dev.thymus.llm.reply;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.Usage;
import dev.thymus.runner.ToolUse;
import dev.thymus.store.Tokens;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Writes a reply in a client's protocol: a translation of the provider's, or a refusal. */
public sealed interface ReplyWriter permits ChatWriter, ResponsesWriter, MessagesWriter {
  /** The request is the client's own, as it was sent. */
  static ReplyWriter of(Protocol protocol, JsonObject request, String model, Consumer<Frame> out) {
    return switch (protocol) {
      case CHAT ->
          new ChatWriter(
              "", model, request.child("stream_options").isTrue("include_usage"), List.of(), out);
      case RESPONSES ->
          new ResponsesWriter(
              ResponsesWriter.opening("", model, request), false, List.of(), 0, out);
      case MESSAGES -> new MessagesWriter("", model, false, 0, out);
    };
  }

  /** The body of an HTTP error, or of the event that breaks a stream off. */
  static JsonObject error(Protocol protocol, int status, String code, String message) {
    String type =
        switch (status) {
          case 401 -> "authentication_error";
          case 403 -> "permission_error";
          case 404 -> "not_found_error";
          case 429 -> "rate_limit_error";
          case 529 -> "overloaded_error";
          default -> status < 500 ? "invalid_request_error" : "api_error";
        };
    JsonObject error = Json.object("type", type, "message", message, "code", code);
    return protocol == Protocol.MESSAGES
        ? Json.object(
            "type",
            "error",
            "error",
            error.without("code").with("details", Json.object("error_code", code)))
        : Json.object("error", error.with("param", Json.Literal.NULL));
  }

  /** What makes each protocol's SDKs raise an error in the middle of a stream. */
  static Frame failure(Protocol protocol, String code, String message) {
    JsonObject body = error(protocol, 502, code, message);
    return switch (protocol) {
      case CHAT -> new Frame("", body);
      case MESSAGES -> Frame.typed(body);
      // Node's SDK reads the documented fields, and Python's only the nested object.
      case RESPONSES -> Frame.typed(body.child("error").with("type", "error").withAll(body));
    };
  }

  /** The id, or a new one in place of "". */
  static String idOr(String id, String prefix) {
    return id.isEmpty() ? prefix + Tokens.random(16) : id;
  }

  String id();

  /** Streams more text. */
  void text(String text);

  /** Ends the stream. Sign makes Thymus's additions to its last object. */
  void finish(List<ToolUse> calls, Stop stop, Usage usage, UnaryOperator<JsonObject> sign);

  /** The reply when it is not streamed. */
  JsonObject whole(String text, List<ToolUse> calls, Stop stop, Usage usage);
}
