package dev.thymus.llm.request;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Edit;
import dev.thymus.runner.ToolUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Over a request for a chat completion. */
final class ChatWalk extends Walk {
  ChatWalk(Map<Integer, Edit> edits) {
    super(edits, "text");
  }

  @Override
  public JsonObject over(JsonObject body) {
    if (body.list("modalities").contains(Json.of("audio"))) {
      throw invalid(
          "Thymus cannot check a spoken reply, so \"modalities\" may not hold \"audio\".");
    }
    return eachMessage(body, "messages", this::message);
  }

  /** In the last of the opening system messages, since some models take only one. */
  @Override
  public JsonObject withPrompt(JsonObject body, String prompt) {
    List<Json> messages = new ArrayList<>(body.list("messages"));
    int leading = 0;
    while (leading < messages.size() && isSystem(messages.get(leading))) {
      leading++;
    }
    if (leading > 0 && messages.get(leading - 1) instanceof JsonObject last) {
      messages.set(leading - 1, last.with("content", appended(last.get("content"), prompt)));
    } else {
      messages.addFirst(Json.object("role", "system", "content", prompt));
    }
    return body.with("messages", new Json.Array(messages));
  }

  private JsonObject message(JsonObject message) {
    if (isSystem(message)) {
      instructions(message.get("content"));
      return message;
    }
    return switch (message.text("role", "")) {
      case "assistant" -> assistant(message);
      case "tool" -> result(message, "content", message.text("tool_call_id", ""), false);
      case "function" -> result(message, "content", message.text("name", ""), false);
      case "user" -> user(message, "content");
      default ->
          throw invalid("A message's \"role\" must be system, developer, user, assistant or tool.");
    };
  }

  private JsonObject assistant(JsonObject message) {
    said(message.get("content"));
    said(message.get("refusal"));
    for (Json item : message.list("tool_calls")) {
      ToolUse call = Calls.inChat(item);
      called(call.id(), call);
    }
    if (message.get("function_call") instanceof JsonObject function) {
      ToolUse call = Calls.inChat(Json.object("function", function));
      called(call.name(), call);
    }
    return message;
  }

  private static boolean isSystem(Json message) {
    String role = message.text("role", "");
    return role.equals("system") || role.equals("developer");
  }
}
