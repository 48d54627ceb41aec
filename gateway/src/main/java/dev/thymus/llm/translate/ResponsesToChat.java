package dev.thymus.llm.translate;

import static dev.thymus.llm.translate.Fields.untranslatable;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.llm.request.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** From the Responses API to a chat completion's request. */
final class ResponsesToChat {
  private final List<JsonObject> messages = new ArrayList<>();

  private ResponsesToChat() {}

  static JsonObject request(JsonObject request) {
    Fields fields = new Fields(request);
    ResponsesToChat history = new ResponsesToChat();
    history.say("system", fields.take("instructions"));
    fields.takeList("input").forEach(history::item);
    for (Json extra : fields.takeList("include")) {
      if (!extra.plain().equals("reasoning.encrypted_content")) {
        throw untranslatable("value of include", extra.plain());
      }
    }
    List<JsonObject> tools = fields.takeList("tools").stream().map(ResponsesToChat::tool).toList();
    Json choice = choice(fields.take("tool_choice"));
    Json parallel = fields.take("parallel_tool_calls");
    JsonObject text = fields.takeObject("text");
    return fields.allIn(
        Json.object(
            "model", fields.take("model"),
            "messages", history.messages,
            "tools", tools.isEmpty() ? null : tools,
            "tool_choice", tools.isEmpty() ? null : choice,
            "parallel_tool_calls", tools.isEmpty() ? null : parallel,
            "response_format", format(text.child("format")),
            "verbosity", text.text("verbosity"),
            "reasoning_effort", fields.takeObject("reasoning").text("effort"),
            "max_tokens", fields.take("max_output_tokens"),
            "temperature", fields.take("temperature"),
            "top_p", fields.take("top_p"),
            "user", fields.take("user"),
            "stream", fields.take("stream")));
  }

  private void item(Json input) {
    JsonObject item =
        input instanceof JsonObject object ? object : Json.object("role", "user", "content", input);
    switch (item.text("type", "message")) {
      case "message" ->
          say(item.text("role", "").replace("developer", "system"), item.get("content"));
      case "function_call" -> call(Calls.toChat(Objects.requireNonNull(Calls.inResponses(item))));
      case "function_call_output" ->
          messages.add(
              Json.object(
                  "role", "tool",
                  "tool_call_id", item.get("call_id"),
                  "content", Fields.textOf(item.get("output"))));
      // Only the provider that wrote it can read it.
      case "reasoning" -> {}
      case String other -> throw untranslatable("input item", other);
    }
  }

  private void say(String role, @Nullable Json content) {
    if (role.equals("user") && content instanceof Json.Array) {
      messages.add(
          Json.object(
              "role",
              role,
              "content",
              Parts.of(content).stream().map(ResponsesToChat::part).toList()));
    } else if (role.equals("system") && lastIs(role)) {
      // Some models take only one system message.
      JsonObject last = messages.removeLast();
      messages.add(
          last.with("content", last.text("content", "") + "\n\n" + Fields.textOf(content)));
    } else if (content != null) {
      messages.add(Json.object("role", role, "content", Fields.textOf(content)));
    }
  }

  /** A reply's text and all its calls share one message. */
  private void call(JsonObject call) {
    JsonObject reply =
        lastIs("assistant")
            ? messages.removeLast()
            : Json.object("role", "assistant", "content", Json.Literal.NULL);
    List<Json> calls = new ArrayList<>(reply.list("tool_calls"));
    calls.add(call);
    messages.add(reply.with("tool_calls", calls));
  }

  private boolean lastIs(String role) {
    return !messages.isEmpty() && role.equals(messages.getLast().text("role"));
  }

  private static JsonObject part(Json part) {
    if (part.text("file_id") != null || part.text("file_url") != null) {
      throw untranslatable("field", part.text("file_id") != null ? "file_id" : "file_url");
    }
    return switch (part.text("type", "")) {
      case "input_image" ->
          Json.object(
              "type",
              "image_url",
              "image_url",
              Json.object("url", part.get("image_url"), "detail", part.text("detail")));
      case "input_file" ->
          Json.object(
              "type",
              "file",
              "file",
              Json.object("filename", part.text("filename"), "file_data", part.get("file_data")));
      default -> Json.object("type", "text", "text", Fields.textOfPart(part));
    };
  }

  private static JsonObject tool(Json tool) {
    if (!(tool instanceof JsonObject function) || !function.text("type", "").equals("function")) {
      throw untranslatable("tool type", tool.text("type", ""));
    }
    return Json.object(
        "type",
        "function",
        "function",
        Json.object(
            "name",
            function.get("name"),
            "description",
            function.text("description"),
            "parameters",
            function.child("parameters").isEmpty() ? null : function.get("parameters"),
            "strict",
            function.isTrue("strict") ? true : null));
  }

  private static @Nullable Json choice(@Nullable Json choice) {
    if (!(choice instanceof JsonObject named)) {
      return choice;
    } else if (!named.text("type", "").equals("function")) {
      throw untranslatable("value of", "tool_choice");
    }
    return Json.object("type", "function", "function", named.without("type"));
  }

  private static @Nullable Json format(JsonObject format) {
    return switch (format.text("type", "text")) {
      case "text" -> null;
      case "json_schema" ->
          Json.object("type", "json_schema", "json_schema", format.without("type"));
      default -> format;
    };
  }
}
