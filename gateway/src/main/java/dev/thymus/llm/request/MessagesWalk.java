package dev.thymus.llm.request;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.ModelException;
import dev.thymus.runner.Edit;
import dev.thymus.runner.ToolUse;
import java.util.Map;

/** Over a request in Anthropic's Messages protocol, where results stand inside user messages. */
final class MessagesWalk extends Walk {
  MessagesWalk(Map<Integer, Edit> edits) {
    super(edits, "text");
  }

  @Override
  public JsonObject over(JsonObject body) {
    // On this answer the SDKs send the whole history, which a thread would keep from the
    // checkpoint.
    if (body.child("thread").has("previous_message_id")) {
      throw new ModelException(
          404, "thread_not_found", "Thymus keeps no threads. Send the whole history.");
    }
    instructions(body.get("system"));
    return eachMessage(body, "messages", this::message);
  }

  /** After the client's blocks, and with no cache mark: there may be only four. */
  @Override
  public JsonObject withPrompt(JsonObject body, String prompt) {
    return body.without("thread").with("system", appended(body.get("system"), prompt));
  }

  @Override
  Json userPart(Json part) {
    return part instanceof JsonObject block && block.text("type", "").endsWith("tool_result")
        ? result(block, "content", block.text("tool_use_id", ""), block.isTrue("is_error"))
        : super.userPart(part);
  }

  private JsonObject message(JsonObject message) {
    switch (message.text("role", "")) {
      case "assistant" -> Parts.of(message.get("content")).forEach(this::replyBlock);
      case "system" -> {}
      default -> {
        return user(message, "content");
      }
    }
    return message;
  }

  private void replyBlock(Json block) {
    String tool = Calls.ranByProvider(block);
    if (tool != null) {
      ran(tool, block);
    } else if (block.text("type", "").equals("tool_use")) {
      String id = block.text("id", "");
      called(id, new ToolUse(id, block.text("name", ""), block.get("input")));
    } else if (block instanceof Json.Text || block.text("text") != null) {
      said(block);
    }
  }
}
