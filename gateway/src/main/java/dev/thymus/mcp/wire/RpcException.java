package dev.thymus.mcp.wire;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** A JSON-RPC error on its way to whoever asked. */
public final class RpcException extends RuntimeException {
  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;
  public static final int OLD_RESOURCE_NOT_FOUND = -32002;
  public static final int HEADER_MISMATCH = -32020;
  public static final int MISSING_CAPABILITY = -32021;
  public static final int UNSUPPORTED_VERSION = -32022;

  /**
   * Thymus's own code for a refusal that cannot be a tool error. It lies outside the reserved
   * range.
   */
  public static final int REFUSED = -31403;

  private final JsonObject error;

  public RpcException(int code, String message) {
    this(code, message, null);
  }

  public RpcException(int code, String message, @Nullable Json data) {
    this(Json.object("code", code, "message", message, "data", data));
  }

  public RpcException(JsonObject error) {
    super(error.text("message", "an error with no message"), null, false, false);
    this.error = error;
  }

  public static RpcException from(Throwable cause) {
    return cause instanceof RpcException known
        ? known
        : new RpcException(INTERNAL_ERROR, String.valueOf(cause.getMessage()));
  }

  /** The client has not declared the required capabilities, which go by the name. */
  public static RpcException missingCapability(JsonObject required, String name) {
    return new RpcException(
        MISSING_CAPABILITY,
        "The client does not support " + name + ", which this call needs.",
        Json.object("requiredCapabilities", required));
  }

  public JsonObject error() {
    return error;
  }
}
