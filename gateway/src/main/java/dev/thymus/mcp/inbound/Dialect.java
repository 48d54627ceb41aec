package dev.thymus.mcp.inbound;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.mcp.wire.Listing;
import dev.thymus.mcp.wire.Revision;
import dev.thymus.mcp.wire.RpcException;
import java.util.List;
import java.util.function.UnaryOperator;

/** The least change that makes an answer valid in the client's revision. */
final class Dialect {
  static final String RESULT_TYPE = "resultType";
  private static final String COMPLETE = "complete";

  private Dialect() {}

  static JsonObject result(JsonObject result, String method, Revision revision) {
    return revision.stateless() ? stateless(result, method) : older(result, method, revision);
  }

  static JsonObject error(JsonObject error, Revision revision) {
    return revision.stateless() && error.whole("code", 0) == RpcException.OLD_RESOURCE_NOT_FOUND
        ? error.with("code", RpcException.INVALID_PARAMS)
        : error;
  }

  static JsonObject text(String text) {
    return Json.object("type", "text", "text", text);
  }

  private static JsonObject stateless(JsonObject result, String method) {
    JsonObject typed = result.has(RESULT_TYPE) ? result : result.with(RESULT_TYPE, COMPLETE);
    boolean cacheable =
        !method.equals("tools/call")
            && (method.equals("resources/read")
                || method.equals("server/discover")
                || Listing.of(method) != null);
    // What one principal may see is not for a shared cache to hand to another.
    return cacheable && typed.text(RESULT_TYPE, "").equals(COMPLETE)
        ? typed.with("ttlMs", typed.whole("ttlMs", 0)).with("cacheScope", "private")
        : typed;
  }

  private static JsonObject older(JsonObject result, String method, Revision revision) {
    JsonObject plain =
        COMPLETE.equals(result.text(RESULT_TYPE)) ? result.without(RESULT_TYPE) : result;
    return switch (method) {
      case "tools/list" ->
          each(
              plain,
              "tools",
              tool ->
                  tool.child("outputSchema").text("type", "").equals("object")
                      ? tool
                      : tool.without("outputSchema"));
      case "tools/call" ->
          revision.before(Revision.V2025_06_18)
              ? each(objectsOnly(plain), "content", block -> block(block, revision))
              : objectsOnly(plain);
      case "prompts/get" ->
          each(
              plain,
              "messages",
              message ->
                  message.get("content") instanceof JsonObject block
                      ? message.with("content", block(block, revision))
                      : message);
      default -> plain;
    };
  }

  /** Structured content that is not an object becomes text, unless there is text already. */
  private static JsonObject objectsOnly(JsonObject result) {
    Json structured = result.get("structuredContent");
    if (structured == null || structured instanceof JsonObject) {
      return result;
    }
    JsonObject rest = result.without("structuredContent");
    return result.list("content").isEmpty()
        ? rest.with("content", List.of(text(structured.toString())))
        : rest;
  }

  private static JsonObject block(JsonObject block, Revision revision) {
    return switch (block.text("type", "")) {
      case "resource_link" ->
          revision.before(Revision.V2025_06_18) ? text(block.toString()) : block;
      case "audio" ->
          revision.before(Revision.V2025_03_26)
              ? Json.object(
                  "type",
                  "resource",
                  "resource",
                  Json.object(
                      "uri",
                      "audio:attachment",
                      "mimeType",
                      block.get("mimeType"),
                      "blob",
                      block.get("data")))
              : block;
      default -> block;
    };
  }

  private static JsonObject each(JsonObject holder, String key, UnaryOperator<JsonObject> change) {
    return holder.get(key) instanceof Json.Array(List<Json> items)
        ? holder.with(
            key,
            items.stream()
                .map(item -> item instanceof JsonObject object ? change.apply(object) : item)
                .toList())
        : holder;
  }
}
