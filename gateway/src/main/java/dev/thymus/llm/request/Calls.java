package dev.thymus.llm.request;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.ToolUse;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tool calls in each protocol's shape, as they stand in a reply and again in later requests. */
public final class Calls {
  /** Where Gemini puts a thought signature. */
  public static final String SIGNATURE = "extra_content";

  private static final Set<String> RUN_BY_PROVIDER =
      Set.of(
          "web_search_call",
          "file_search_call",
          "code_interpreter_call",
          "mcp_call",
          "mcp_list_tools");

  private Calls() {}

  /** An item of {@code tool_calls}. */
  public static ToolUse inChat(Json call) {
    JsonObject function = call.child("function");
    JsonObject custom = call.child("custom");
    return new ToolUse(
        call.text("id", ""),
        function.text("name", custom.text("name", "")),
        function.isEmpty()
            ? Json.object("input", custom.get("input"))
            : Json.of(function.get("arguments") == null ? "" : function.get("arguments")),
        call.get(SIGNATURE));
  }

  public static JsonObject toChat(ToolUse call) {
    return Json.object(
        "id",
        call.id(),
        "type",
        "function",
        "function",
        Json.object("name", call.name(), "arguments", call.input().plain()),
        SIGNATURE,
        call.signature());
  }

  /** An item of the Responses API that asks the client to act, or null for any other. */
  public static @Nullable ToolUse inResponses(JsonObject item) {
    String type = item.text("type", "");
    String id = item.text("call_id", item.text("id", ""));
    String name = qualified(item.text("namespace", ""), item.text("name", ""));
    return switch (type) {
      case "function_call" ->
          new ToolUse(id, name, Json.of(item.get("arguments")), item.get(SIGNATURE));
      case "mcp_approval_request" -> new ToolUse(id, name, item.get("arguments"));
      case "custom_tool_call" -> new ToolUse(id, name, Json.object("input", item.get("input")));
      default -> {
        if (item.text("call_id") == null || type.endsWith("_output")) {
          yield null;
        }
        JsonObject rest = item.without("id").without("call_id").without("type").without("status");
        yield new ToolUse(
            id,
            type.replaceFirst("_call$", ""),
            rest.without("action")
                .without("operation")
                .withAll(item.child("action"))
                .withAll(item.child("operation")));
      }
    };
  }

  public static JsonObject toResponses(ToolUse call) {
    return Json.object(
        "type",
        "function_call",
        "call_id",
        call.id(),
        "name",
        call.name(),
        "arguments",
        call.input().plain(),
        SIGNATURE,
        call.signature());
  }

  /** The tool whose result an item or a block is, if the provider ran it; else null. */
  public static @Nullable String ranByProvider(Json item) {
    String type = item.text("type", "");
    if (type.equals("mcp_tool_result")) {
      return "mcp_fetch";
    } else if (type.endsWith("_tool_result")) {
      return type.substring(0, type.length() - "_tool_result".length());
    }
    return RUN_BY_PROVIDER.contains(type)
        ? type.startsWith("mcp_") ? "mcp_fetch" : type.replaceFirst("_call$", "")
        : null;
  }

  static String qualified(String namespace, String name) {
    return namespace.isEmpty() || namespace.endsWith("__")
        ? namespace + name
        : namespace + "__" + name;
  }
}
