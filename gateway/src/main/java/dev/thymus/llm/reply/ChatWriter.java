package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.provider.Usage;
import dev.thymus.runner.ToolUse;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a chat completion. */
final class ChatWriter implements ReplyWriter {
  private final JsonObject envelope;
  private final boolean usageWanted;
  private final List<Long> choices;
  private final Consumer<Frame> out;
  private boolean started;

  /** The choices are those that the client may have seen begun. */
  ChatWriter(
      String id, String model, boolean usageWanted, List<Long> choices, Consumer<Frame> out) {
    this.usageWanted = usageWanted;
    this.choices = choices.isEmpty() ? List.of(0L) : choices;
    this.out = out;
    started = !choices.isEmpty();
    envelope =
        Json.object(
            "id",
            ReplyWriter.idOr(id, "chatcmpl-"),
            "object",
            "chat.completion.chunk",
            "created",
            System.currentTimeMillis() / 1000,
            "model",
            model);
  }

  static JsonObject choice(long index, JsonObject delta, @Nullable String reason) {
    return Json.object("index", index, "delta", delta, "finish_reason", Json.of(reason));
  }

  @Override
  public String id() {
    return envelope.text("id", "");
  }

  @Override
  public void text(String text) {
    send(Json.object("content", text));
  }

  @Override
  public void finish(List<ToolUse> calls, Stop stop, Usage usage, UnaryOperator<JsonObject> sign) {
    if (!calls.isEmpty() || !started) {
      List<JsonObject> indexed =
          IntStream.range(0, calls.size())
              .mapToObj(i -> Calls.toChat(calls.get(i)).with("index", i))
              .toList();
      send(Json.object("tool_calls", calls.isEmpty() ? null : indexed));
    }
    out.accept(new Frame("", sign.apply(chunk(JsonObject.EMPTY, reason(calls, stop)))));
    if (usageWanted) {
      out.accept(new Frame("", envelope.with("choices", List.of()).with("usage", figures(usage))));
    }
    out.accept(Frame.DONE);
  }

  @Override
  public JsonObject whole(String text, List<ToolUse> calls, Stop stop, Usage usage) {
    JsonObject message =
        Json.object(
            "role",
            "assistant",
            "content",
            Json.of(text.isEmpty() && !calls.isEmpty() ? null : text),
            "refusal",
            Json.Literal.NULL,
            "tool_calls",
            calls.isEmpty() ? null : calls.stream().map(Calls::toChat).toList());
    return envelope
        .with("object", "chat.completion")
        .with(
            "choices",
            Json.array(
                Json.object(
                    "index",
                    0,
                    "message",
                    message,
                    "logprobs",
                    Json.Literal.NULL,
                    "finish_reason",
                    reason(calls, stop))))
        .with("usage", figures(usage));
  }

  private void send(JsonObject delta) {
    out.accept(new Frame("", chunk(started ? delta : delta.with("role", "assistant"), null)));
    started = true;
  }

  private JsonObject chunk(JsonObject delta, @Nullable String reason) {
    return envelope.with(
        "choices", choices.stream().map(index -> choice(index, delta, reason)).toList());
  }

  private static String reason(List<ToolUse> calls, Stop stop) {
    return switch (stop) {
      case DONE -> calls.isEmpty() ? "stop" : "tool_calls";
      case LENGTH -> "length";
      case REFUSED -> "content_filter";
    };
  }

  private static JsonObject figures(Usage usage) {
    return Json.object(
        "prompt_tokens", usage.input(),
        "completion_tokens", usage.output(),
        "total_tokens", usage.total(),
        "prompt_tokens_details", Json.object("cached_tokens", usage.cached()));
  }
}
