package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.provider.Usage;
import dev.thymus.runner.ToolUse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes a reply of the Responses API. */
final class ResponsesWriter implements ReplyWriter {
  /** What a response repeats of its request, with the values that stand when it says nothing. */
  private static final JsonObject ECHOED =
      Json.object(
          "instructions", Json.Literal.NULL,
          "metadata", JsonObject.EMPTY,
          "parallel_tool_calls", true,
          "previous_response_id", Json.Literal.NULL,
          "temperature", Json.Literal.NULL,
          "tool_choice", "auto",
          "tools", List.of(),
          "top_p", Json.Literal.NULL);

  private final JsonObject response;
  private final List<JsonObject> output;
  private final Consumer<Frame> out;
  private final StringBuilder text = new StringBuilder(0);
  private final String messageId = ReplyWriter.idOr("", "msg_");
  private boolean started;
  private long sequence;

  /** The items are those that the client has seen. */
  ResponsesWriter(
      JsonObject response,
      boolean started,
      List<JsonObject> items,
      long sequence,
      Consumer<Frame> out) {
    this.response = response;
    this.started = started;
    this.sequence = sequence;
    this.out = out;
    output = new ArrayList<>(items);
  }

  static JsonObject opening(String id, String model, JsonObject request) {
    JsonObject response =
        Json.object(
            "id",
            ReplyWriter.idOr(id, "resp_"),
            "object",
            "response",
            "created_at",
            System.currentTimeMillis() / 1000,
            "status",
            "in_progress",
            "model",
            model,
            "output",
            List.of(),
            "error",
            Json.Literal.NULL,
            "incomplete_details",
            Json.Literal.NULL);
    for (int i = 0; i < ECHOED.size(); i++) {
      String key = ECHOED.key(i);
      response = response.with(key, request.has(key) ? request.get(key) : ECHOED.value(i));
    }
    return response;
  }

  static JsonObject part(String text) {
    return Json.object("type", "output_text", "text", text, "annotations", List.of());
  }

  /** SDKs work this field out for themselves; workflow tools cannot. */
  static JsonObject withOutputText(JsonObject response) {
    return response.with(
        "output_text",
        response.list("output").stream()
            .flatMap(item -> item.list("content").stream())
            .filter(part -> part.text("type", "").equals("output_text"))
            .map(part -> part.text("text", ""))
            .collect(Collectors.joining()));
  }

  @Override
  public String id() {
    return response.text("id", "");
  }

  @Override
  public void text(String more) {
    if (text.isEmpty()) {
      sendItem("added", message("").with("status", "in_progress").with("content", List.of()));
      sendPart("content_part.added", "part", part(""));
    }
    text.append(more);
    sendPart("output_text.delta", "delta", Json.of(more));
  }

  @Override
  public void finish(List<ToolUse> calls, Stop stop, Usage usage, UnaryOperator<JsonObject> sign) {
    if (!text.isEmpty()) {
      sendPart("output_text.done", "text", Json.of(text.toString()));
      sendPart("content_part.done", "part", part(text.toString()));
      finishItem(message(text.toString()));
    }
    for (ToolUse call : calls) {
      JsonObject item = item(call);
      JsonObject place = Json.object("item_id", item.get("id"), "output_index", output.size());
      sendItem("added", item.with("status", "in_progress").with("arguments", ""));
      send("function_call_arguments.delta", place.with("delta", item.get("arguments")));
      send(
          "function_call_arguments.done",
          place.with("name", call.name()).with("arguments", item.get("arguments")));
      finishItem(item);
    }
    JsonObject ended = sign.apply(ended(stop, usage));
    send(ended.text("status", ""), Json.object("response", ended));
  }

  @Override
  public JsonObject whole(String all, List<ToolUse> calls, Stop stop, Usage usage) {
    if (!all.isEmpty()) {
      output.add(message(all));
    }
    calls.forEach(call -> output.add(item(call)));
    return ended(stop, usage);
  }

  private JsonObject ended(Stop stop, Usage usage) {
    String reason = stop == Stop.LENGTH ? "max_output_tokens" : "content_filter";
    return withOutputText(
        response
            .with("status", stop == Stop.DONE ? "completed" : "incomplete")
            .with(
                "incomplete_details",
                stop == Stop.DONE ? Json.Literal.NULL : Json.object("reason", reason))
            .with("output", output)
            .with(
                "usage",
                Json.object(
                    "input_tokens", usage.input(),
                    "input_tokens_details", Json.object("cached_tokens", usage.cached()),
                    "output_tokens", usage.output(),
                    "output_tokens_details", Json.object("reasoning_tokens", usage.reasoning()),
                    "total_tokens", usage.total())));
  }

  private JsonObject message(String all) {
    return Json.object(
        "id", messageId,
        "type", "message",
        "status", "completed",
        "role", "assistant",
        "content", Json.array(part(all)));
  }

  private static JsonObject item(ToolUse call) {
    return Calls.toResponses(call)
        .with("id", ReplyWriter.idOr("", "fc_"))
        .with("status", "completed");
  }

  private void finishItem(JsonObject item) {
    sendItem("done", item);
    output.add(item);
  }

  private void sendItem(String stage, JsonObject item) {
    send("output_item." + stage, Json.object("output_index", output.size(), "item", item));
  }

  private void sendPart(String type, String key, Json value) {
    send(
        type,
        Json.object(
            "item_id",
            messageId,
            "output_index",
            output.size(),
            "content_index",
            0,
            key,
            value,
            "logprobs",
            value instanceof Json.Text ? List.of() : null));
  }

  private void send(String type, JsonObject fields) {
    if (!started) {
      started = true;
      send("created", Json.object("response", response));
      send("in_progress", Json.object("response", response));
    }
    out.accept(
        Frame.typed(
            Json.object("type", "response." + type, "sequence_number", sequence++)
                .withAll(fields)));
  }
}
