package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.Usage;
import dev.thymus.runner.ToolUse;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Writes a refusal in Anthropic's Messages protocol. Nothing is translated into it, so it is given
 * no calls and no other reason to stop.
 */
final class MessagesWriter implements ReplyWriter {
  private static final JsonObject REFUSED =
      Json.object("stop_reason", "refusal", "stop_sequence", Json.Literal.NULL);

  private final JsonObject message;
  private final Consumer<Frame> out;
  private boolean started;
  private int blocks;

  MessagesWriter(String id, String model, boolean started, int blocks, Consumer<Frame> out) {
    this.started = started;
    this.blocks = blocks;
    this.out = out;
    message =
        Json.object(
            "id",
            ReplyWriter.idOr(id, "msg_"),
            "type",
            "message",
            "role",
            "assistant",
            "model",
            model,
            "content",
            List.of(),
            "stop_reason",
            Json.Literal.NULL,
            "stop_sequence",
            Json.Literal.NULL,
            "usage",
            figures(Usage.NONE));
  }

  static Frame textDelta(int index, String text) {
    return Frame.typed(
        Json.object(
            "type",
            "content_block_delta",
            "index",
            index,
            "delta",
            Json.object("type", "text_delta", "text", text)));
  }

  static Frame blockStop(int index) {
    return Frame.typed(Json.object("type", "content_block_stop", "index", index));
  }

  @Override
  public String id() {
    return message.text("id", "");
  }

  @Override
  public void text(String text) {
    if (!started) {
      out.accept(Frame.typed(Json.object("type", "message_start", "message", message)));
      started = true;
    }
    out.accept(
        Frame.typed(
            Json.object(
                "type", "content_block_start", "index", blocks, "content_block", block(""))));
    out.accept(textDelta(blocks, text));
    out.accept(blockStop(blocks++));
  }

  @Override
  public void finish(List<ToolUse> calls, Stop stop, Usage usage, UnaryOperator<JsonObject> sign) {
    out.accept(
        Frame.typed(
            Json.object(
                "type",
                "message_delta",
                "delta",
                REFUSED,
                "usage",
                Json.object("output_tokens", usage.output()))));
    out.accept(Frame.typed(sign.apply(Json.object("type", "message_stop"))));
  }

  @Override
  public JsonObject whole(String text, List<ToolUse> calls, Stop stop, Usage usage) {
    return message
        .withAll(REFUSED)
        .with("content", Json.array(block(text)))
        .with("usage", figures(usage));
  }

  private static JsonObject block(String text) {
    return Json.object("type", "text", "text", text);
  }

  private static JsonObject figures(Usage usage) {
    return Json.object(
        "input_tokens", usage.input() - usage.cached(),
        "cache_read_input_tokens", usage.cached(),
        "output_tokens", usage.output());
  }
}
