package dev.thymus.llm.request;

import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tools that a request offers, in any protocol. */
public final class Toolset {
  /**
   * Built-in tools that the client runs, or that have no network. Any other is taken to have one.
   */
  private static final Pattern CONTAINED =
      Pattern.compile(
          "(advisor|apply_patch|bash|browser_toolset|clock|code_execution|computer|file_search|image_generation|local_shell|memory|programmatic_tool_calling|text_editor|tool_search|video_read|wait)(_.*)?");

  private final Set<String> withheld;
  private final List<Tool> defined = new ArrayList<>(0);
  private final List<String> networked = new ArrayList<>(0);
  private final JsonObject body;

  /** The names are those of the definitions to leave out of {@link #body}. */
  public Toolset(JsonObject request, Set<String> withheld) {
    this.withheld = withheld;
    if (request.get("web_search_options") instanceof JsonObject) {
      networked.add("web_search");
    }
    if (!request.list("mcp_servers").isEmpty()) {
      networked.add("mcp");
    }
    JsonObject kept = sift(sift(request, "tools", ""), "functions", "");
    if (request.has("tools") && !kept.has("tools")) {
      kept = kept.without("tool_choice").without("parallel_tool_calls");
    }
    // Definitions can also come in the course of a conversation.
    kept = each(kept, "input", item -> sift(item, "tools", ""));
    body =
        each(
            kept,
            "messages",
            message ->
                "system".equals(message.text("role"))
                    ? each(message, "content", this::addition)
                    : message);
  }

  /** Those that the client defines, each with its definition in MCP's shape. */
  public List<Tool> defined() {
    return defined;
  }

  /** Those with network access that the provider runs itself. */
  public List<String> networked() {
    return networked;
  }

  public JsonObject body() {
    return body;
  }

  private JsonObject each(JsonObject holder, String key, UnaryOperator<JsonObject> step) {
    List<Json> items =
        holder.list(key).stream()
            .map(item -> item instanceof JsonObject object ? step.apply(object) : item)
            .toList();
    return withheld.isEmpty() || items.isEmpty() ? holder : holder.with(key, new Json.Array(items));
  }

  private JsonObject addition(JsonObject block) {
    Json definition = block.child("tool").get("definition");
    return definition == null
            || sift(Json.object("tools", List.of(definition)), "tools", "").has("tools")
        ? block
        : Json.object("type", "text", "text", "[Thymus withheld a tool's definition.]");
  }

  private JsonObject sift(JsonObject holder, String key, String namespace) {
    List<Json> kept = new ArrayList<>(0);
    for (Json item : holder.list(key)) {
      if (!(item instanceof JsonObject tool)) {
        kept.add(item);
        continue;
      }
      String type = tool.text("type", "function");
      if (!type.equals("function") && !type.equals("custom") && !type.equals("namespace")) {
        noteBuiltIn(type, tool);
        kept.add(tool);
      } else if (!withheld.contains(
          define(tool.get(type) instanceof JsonObject inner ? inner : tool, namespace))) {
        kept.add(type.equals("namespace") ? sift(tool, "tools", tool.text("name", "")) : tool);
      }
    }
    return withheld.isEmpty() || holder.list(key).isEmpty()
        ? holder
        : holder.with(key, kept.isEmpty() && !holder.has("type") ? null : new Json.Array(kept));
  }

  private String define(JsonObject tool, String namespace) {
    String name = Calls.qualified(namespace, tool.text("name", ""));
    JsonObject definition =
        Json.object(
            "description", tool.get("description"),
            "inputSchema",
                tool.has("parameters") ? tool.get("parameters") : tool.get("input_schema"),
            "examples", tool.get("input_examples"),
            "format", tool.get("format"));
    defined.add(new Tool(name, "", name, Tool.Kind.TOOL, definition));
    return name;
  }

  private void noteBuiltIn(String type, JsonObject tool) {
    boolean contained =
        switch (type) {
          case "shell" -> isClosed(tool.get("environment"));
          case "code_interpreter" -> isClosed(tool.get("container"));
          // Each call then comes to the client first, as a request for approval.
          case "mcp" ->
              !tool.has("require_approval") || "always".equals(tool.text("require_approval"));
          default -> CONTAINED.matcher(type).matches();
        };
    if (!contained) {
      networked.add(tool.text("name", type));
    }
  }

  /** Of a container that is only named, the network policy is not known. */
  private static boolean isClosed(@Nullable Json container) {
    return Parts.of(container).stream()
        .allMatch(
            one ->
                one instanceof JsonObject
                    && !one.text("type", "").equals("container_reference")
                    && one.child("network_policy").text("type", "disabled").equals("disabled"));
  }
}
