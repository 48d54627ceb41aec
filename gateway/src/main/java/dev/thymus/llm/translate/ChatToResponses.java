package dev.thymus.llm.translate;

import static dev.thymus.llm.translate.Fields.untranslatable;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.llm.request.Parts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From a chat completion's request to the Responses API. */
final class ChatToResponses {
  private ChatToResponses() {}

  static JsonObject request(JsonObject chat) {
    Fields fields = new Fields(chat);
    List<Json> input = new ArrayList<>();
    fields.takeList("messages").forEach(message -> addItems(message, input));
    List<JsonObject> tools = fields.takeList("tools").stream().map(ChatToResponses::tool).toList();
    JsonObject format = fields.takeObject("response_format");
    JsonObject text =
        Json.object(
            "format",
            format.isEmpty()
                ? null
                : format.without("json_schema").withAll(format.child("json_schema")),
            "verbosity",
            fields.take("verbosity"));
    Json effort = fields.take("reasoning_effort");
    return fields.allIn(
        Json.object(
            "model", fields.take("model"),
            "input", input,
            "tools", tools.isEmpty() ? null : tools,
            "tool_choice", choice(fields.take("tool_choice")),
            "parallel_tool_calls", fields.take("parallel_tool_calls"),
            "text", text.isEmpty() ? null : text,
            "reasoning", effort == null ? null : Json.object("effort", effort),
            "max_output_tokens", fields.takeEither("max_completion_tokens", "max_tokens"),
            "temperature", fields.take("temperature"),
            "top_p", fields.take("top_p"),
            "user", fields.take("user"),
            "store", chat.isTrue("store"),
            "stream", fields.take("stream")));
  }

  private static void addItems(Json message, List<Json> input) {
    String role = message.text("role", "");
    Json content = message.get("content");
    switch (role) {
      case "system", "developer", "user" ->
          input.add(
              Json.object(
                  "role",
                  role,
                  "content",
                  Parts.of(content).stream().map(ChatToResponses::part).toList()));
      case "assistant" -> {
        String text = Fields.textOf(content) + message.text("refusal", "");
        if (!text.isEmpty()) {
          input.add(Json.object("role", role, "content", text));
        }
        message
            .list("tool_calls")
            .forEach(call -> input.add(Calls.toResponses(Calls.inChat(call))));
      }
      case "tool" ->
          input.add(
              Json.object(
                  "type", "function_call_output",
                  "call_id", message.get("tool_call_id"),
                  "output", Fields.textOf(content)));
      default -> throw untranslatable("role", role);
    }
  }

  private static JsonObject part(Json part) {
    return switch (part.text("type", "")) {
      case "image_url" ->
          Json.object(
              "type", "input_image",
              "image_url", part.child("image_url").get("url"),
              "detail", part.child("image_url").text("detail", "auto"));
      case "file" -> Json.object("type", "input_file").withAll(part.child("file"));
      default -> Json.object("type", "input_text", "text", Fields.textOfPart(part));
    };
  }

  /** There a function is strict unless it says otherwise. */
  private static JsonObject tool(Json tool) {
    if (!(tool.get("function") instanceof JsonObject function)) {
      throw untranslatable("tool type", tool.text("type", ""));
    }
    return Json.object("type", "function")
        .withAll(function)
        .with("strict", function.isTrue("strict"));
  }

  private static @Nullable Json choice(@Nullable Json choice) {
    if (!(choice instanceof JsonObject named)) {
      return choice;
    } else if (!named.has("function")) {
      throw untranslatable("value of", "tool_choice");
    }
    return named.without("function").withAll(named.child("function"));
  }
}
