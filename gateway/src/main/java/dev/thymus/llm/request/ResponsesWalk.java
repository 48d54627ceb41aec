package dev.thymus.llm.request;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.runner.Edit;
import dev.thymus.runner.ToolUse;
import java.util.List;
import java.util.Map;

/** Over a request to the Responses API. */
final class ResponsesWalk extends Walk {
  ResponsesWalk(Map<Integer, Edit> edits) {
    super(edits, "input_text");
  }

  @Override
  public JsonObject over(JsonObject body) {
    for (String key : List.of("background", "conversation", "prompt")) {
      if (!Parts.of(body.get(key)).isEmpty() && body.get(key) != Json.Literal.FALSE) {
        throw invalid(
            "\"%s\" is not supported: Thymus would not see all that the model reads and writes. Send the input itself, or use previous_response_id."
                .formatted(key));
      }
    }
    instructions(body.get("instructions"));
    return body.get("input") instanceof Json.Array
        ? eachMessage(body, "input", this::item)
        : user(body, "input");
  }

  @Override
  public JsonObject withPrompt(JsonObject body, String prompt) {
    return body.with("instructions", appended(body.get("instructions"), prompt));
  }

  private JsonObject item(JsonObject item) {
    String type = item.text("type", item.has("role") ? "message" : "item_reference");
    ToolUse call = Calls.inResponses(item);
    String tool = Calls.ranByProvider(item);
    if (type.equals("message")) {
      return message(item);
    } else if (type.equals("item_reference")) {
      throw invalid(
          "An \"item_reference\" is not supported: Thymus cannot see what it stands for. Send the item itself, as clients do with store: false.");
    } else if (type.endsWith("_output")) {
      return result(
          item,
          "output",
          item.text("call_id", item.text("id", "")),
          item.text("status", "").equals("failed"));
    } else if (tool != null) {
      ran(tool, item);
    } else if (call != null) {
      called(call.id(), call);
    }
    return item;
  }

  private JsonObject message(JsonObject item) {
    switch (item.text("role", "")) {
      case "assistant" -> said(item.get("content"));
      case "system", "developer" -> instructions(item.get("content"));
      default -> {
        return user(item, "content");
      }
    }
    return item;
  }
}
