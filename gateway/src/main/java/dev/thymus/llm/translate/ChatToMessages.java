package dev.thymus.llm.translate;

import static dev.thymus.llm.translate.Fields.untranslatable;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.llm.request.Parts;
import dev.thymus.provider.Completions;
import dev.thymus.runner.ToolUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** From a chat completion's request to Anthropic's Messages protocol. */
final class ChatToMessages {
  private static final String BASE64 = ";base64,";

  private final List<Json> system = new ArrayList<>();
  private final List<Json> messages = new ArrayList<>();
  private List<Json> blocks = new ArrayList<>();
  private String role = "";

  private ChatToMessages() {}

  static JsonObject request(JsonObject chat) {
    Fields fields = new Fields(chat);
    ChatToMessages history = new ChatToMessages();
    fields.takeList("messages").forEach(history::message);
    List<JsonObject> tools = fields.takeList("tools").stream().map(ChatToMessages::tool).toList();
    JsonObject choice = choice(fields.take("tool_choice"), fields.take("parallel_tool_calls"));
    JsonObject output =
        Json.object(
            "format", format(fields.takeObject("response_format")),
            "effort", effort(fields.take("reasoning_effort")));
    List<Json> stops = fields.takeList("stop");
    Json user = fields.take("user");
    return fields.allIn(
        Json.object(
            "model",
            fields.take("model"),
            "max_tokens",
            Objects.requireNonNullElse(
                fields.takeEither("max_completion_tokens", "max_tokens"),
                Json.of(Completions.DEFAULT_MAX_TOKENS)),
            "system",
            history.system.isEmpty() ? null : history.system,
            "messages",
            history.messages,
            "tools",
            tools.isEmpty() ? null : tools,
            "tool_choice",
            tools.isEmpty() ? null : choice,
            "output_config",
            output.isEmpty() ? null : output,
            "stop_sequences",
            stops.isEmpty() ? null : stops,
            "temperature",
            fields.take("temperature"),
            "top_p",
            fields.take("top_p"),
            "metadata",
            user == null ? null : Json.object("user_id", user),
            "stream",
            fields.take("stream")));
  }

  private void message(Json message) {
    Json content = message.get("content");
    switch (message.text("role", "")) {
      case "system", "developer" -> system.addAll(blocks(content));
      case "user" -> add("user", blocks(content));
      case "assistant" -> {
        add("assistant", blocks(content));
        add("assistant", blocks(message.get("refusal")));
        add("assistant", message.list("tool_calls").stream().map(ChatToMessages::call).toList());
      }
      case "tool" ->
          add(
              "user",
              List.of(
                  Json.object(
                      "type", "tool_result",
                      "tool_use_id", id(message.text("tool_call_id", "")),
                      "content", blocks(content))));
      default -> throw untranslatable("role", message.text("role", ""));
    }
  }

  /** The results of parallel calls must share one message. */
  private void add(String speaker, List<Json> more) {
    if (!more.isEmpty() && !speaker.equals(role)) {
      role = speaker;
      blocks = new ArrayList<>();
      messages.add(Json.object("role", role, "content", new Json.Array(blocks)));
    }
    blocks.addAll(more);
  }

  /** An empty text block is an error there. */
  private static List<Json> blocks(@Nullable Json content) {
    return Parts.of(content).stream()
        .map(ChatToMessages::block)
        .filter(block -> !block.text("text", "-").isBlank())
        .toList();
  }

  private static Json block(Json part) {
    JsonObject block =
        switch (part.text("type", "")) {
          case "image_url" ->
              Json.object(
                  "type", "image", "source", source(part.child("image_url").text("url", "")));
          case "file" -> {
            String data = part.child("file").text("file_data", "");
            if (!data.startsWith("data:")) {
              throw untranslatable("field", "file_id");
            }
            yield Json.object("type", "document", "source", source(data));
          }
          default -> Json.object("type", "text", "text", Fields.textOfPart(part));
        };
    return block.with("cache_control", part.get("cache_control"));
  }

  private static Json source(String url) {
    int data = url.startsWith("data:") ? url.indexOf(BASE64) : -1;
    return data < 0
        ? Json.object("type", "url", "url", url)
        : Json.object(
            "type", "base64",
            "media_type", url.substring("data:".length(), data),
            "data", url.substring(data + BASE64.length()));
  }

  private static Json call(Json item) {
    ToolUse call = Calls.inChat(item);
    JsonObject arguments = call.arguments();
    if (arguments == null) {
      throw untranslatable("malformed call of", call.name());
    }
    return Json.object(
        "type", "tool_use", "id", id(call.id()), "name", call.name(), "input", arguments);
  }

  /** Other providers' ids may hold characters that Anthropic refuses. */
  private static String id(String id) {
    return id.replaceAll("[^\\w-]", "_");
  }

  private static JsonObject tool(Json tool) {
    if (!(tool.get("function") instanceof JsonObject function)) {
      throw untranslatable("tool type", tool.text("type", ""));
    }
    return Json.object(
        "name", function.get("name"),
        "description", function.text("description"),
        "input_schema", Json.object("type", "object").withAll(function.child("parameters")),
        "strict", function.isTrue("strict") ? true : null);
  }

  private static JsonObject choice(@Nullable Json choice, @Nullable Json parallel) {
    String name = choice == null ? null : choice.child("function").text("name");
    String type =
        switch (choice == null ? "auto" : name != null ? "function" : choice.plain()) {
          case "auto" -> "auto";
          case "none" -> "none";
          case "required" -> "any";
          case "function" -> "tool";
          default -> throw untranslatable("value of", "tool_choice");
        };
    boolean serial = parallel == Json.Literal.FALSE && !type.equals("none");
    return Json.object(
        "type", type, "name", name, "disable_parallel_tool_use", serial ? true : null);
  }

  private static @Nullable Json format(JsonObject format) {
    return switch (format.text("type", "text")) {
      case "text" -> null;
      case "json_schema" ->
          Json.object("type", "json_schema", "schema", format.child("json_schema").get("schema"));
      default -> throw untranslatable("response format", format.text("type", ""));
    };
  }

  private static @Nullable String effort(@Nullable Json effort) {
    return switch (effort == null ? "none" : effort.plain()) {
      case "none" -> null;
      case "minimal" -> "low";
      case String other -> other;
    };
  }
}
