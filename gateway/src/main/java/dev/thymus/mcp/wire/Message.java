package dev.thymus.mcp.wire;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** One JSON-RPC message. Params, results and errors stay as the trees that they arrived as. */
public sealed interface Message extends Frame {
  Json.Text JSON_RPC = new Json.Text("2.0");

  JsonObject toJson();

  /** A message that wants an answer. */
  record Request(Json id, String method, JsonObject params) implements Message {
    @Override
    public JsonObject toJson() {
      return Json.object("jsonrpc", JSON_RPC, "id", id, "method", method, "params", params);
    }
  }

  /** A message that wants none. */
  record Notification(String method, JsonObject params) implements Message {
    @Override
    public JsonObject toJson() {
      return Json.object(
          "jsonrpc", JSON_RPC, "method", method, "params", params.isEmpty() ? null : params);
    }
  }

  /**
   * An answer.
   *
   * @param body the result, or the error when it failed
   */
  record Response(Json id, JsonObject body, boolean failed) implements Message {
    public static Response success(Json id, JsonObject result) {
      return new Response(id, result, false);
    }

    public static Response failure(Json id, Throwable cause) {
      return new Response(id, RpcException.from(cause).error(), true);
    }

    /** The result, or the error as an exception. */
    public JsonObject result() {
      if (failed) {
        throw new RpcException(body);
      }
      return body;
    }

    @Override
    public JsonObject toJson() {
      return Json.object("jsonrpc", JSON_RPC, "id", id, failed ? "error" : "result", body);
    }
  }

  static Frame read(Json value) {
    Json id = value.get("id");
    Json params = value.get("params");
    boolean goodId = id instanceof Json.Text || id instanceof Json.Numeral;
    if (!JSON_RPC.equals(value.get("jsonrpc"))) {
      return invalid(goodId ? id : null, "expected an object with \"jsonrpc\": \"2.0\"");
    } else if (value.get("method") instanceof Json.Text(String method)) {
      if (id != null && !goodId) {
        return invalid(null, "the id must be a string or a number");
      } else if (params != null && params != Json.Literal.NULL && !(params instanceof JsonObject)) {
        return invalid(id, "params must be an object");
      }
      return id == null
          ? new Notification(method, value.child("params"))
          : new Request(id, method, value.child("params"));
    } else if (value.get("error") instanceof JsonObject error) {
      return new Response(id == null ? Json.Literal.NULL : id, error, true);
    } else if (id != null && value.get("result") instanceof JsonObject result) {
      return Response.success(id, result);
    }
    return invalid(
        goodId ? id : null, "expected a method, or a result or an error that is an object");
  }

  private static Frame invalid(@Nullable Json id, String problem) {
    return new Unreadable(
        id == null ? Json.Literal.NULL : id,
        new RpcException(RpcException.INVALID_REQUEST, "Invalid request: " + problem));
  }
}
