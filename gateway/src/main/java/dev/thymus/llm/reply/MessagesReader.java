package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.runner.ToolUse;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a reply in Anthropic's Messages protocol, whose blocks come strictly one after another. */
final class MessagesReader extends ReplyReader {
  private final StringBuilder input = new StringBuilder(0);
  private @Nullable JsonObject open;
  private int blocks;

  /**
   * What the client has seen: the message's start, so many blocks, and perhaps not the last one's
   * end.
   */
  private boolean started;

  private int shown;
  private boolean shownOpen;

  MessagesReader(ReplyEvents events, Consumer<Frame> out) {
    super(events, out);
  }

  @Override
  public JsonObject whole(JsonObject message) {
    note(message);
    noteStop(message);
    if (!(message.get("content") instanceof Json.Array)) {
      throw broken("it has no content");
    }
    return each(
        message,
        "content",
        (_, block) -> {
          blocks++;
          holding |= isCall(block);
          report(block);
          String text = block.text("text");
          return text == null ? block : block.with("text", events.wholeText(text));
        });
  }

  @Override
  void read(Frame frame, JsonObject event) {
    switch (event.text("type", "")) {
      case "ping" -> send(frame);
      case "message_start" ->
          pass(frame.with(event.with("message", whole(event.child("message")))));
      case "content_block_start" -> start(frame, event);
      case "content_block_delta" -> delta(frame, event);
      case "content_block_stop" -> stop(frame, event);
      case "message_delta", "message_stop" -> {
        if (open != null) {
          throw broken("a block was never ended");
        }
        holding = true;
        ended = event.text("type", "").equals("message_stop");
        note(event);
        noteStop(event.child("delta"));
        pass(frame);
      }
      default -> pass(frame);
    }
    if (!holding) {
      started |= event.has("message");
      shown = blocks;
      shownOpen = open != null;
    }
  }

  @Override
  public ReplyWriter takeOver(Consumer<Frame> to) {
    if (shownOpen) {
      to.accept(MessagesWriter.blockStop(shown - 1));
    }
    return new MessagesWriter(id, model, started, shown, to);
  }

  private void start(Frame frame, JsonObject event) {
    if (open != null || event.whole("index", -1) != blocks++) {
      throw broken("its blocks are out of order");
    }
    JsonObject block = event.child("content_block");
    open = block;
    input.setLength(0);
    holding |= isCall(block);
    String text = block.text("text");
    pass(
        text == null
            ? frame
            : frame.with(
                event.with("content_block", block.with("text", events.text(blocks, text)))));
  }

  private void delta(Frame frame, JsonObject event) {
    JsonObject delta = event.child("delta");
    String text = delta.text("text");
    if (isCall(current(event))) {
      input.append(delta.text("partial_json", ""));
    }
    String released = text == null ? null : events.text(blocks, text);
    if (released == null) {
      pass(frame);
    } else if (!released.isEmpty()) {
      pass(frame.with(event.with("delta", delta.with("text", released))));
    }
  }

  private void stop(Frame frame, JsonObject event) {
    JsonObject block = current(event);
    String rest = events.endText(blocks);
    if (!rest.isEmpty()) {
      pass(MessagesWriter.textDelta(blocks - 1, rest));
    }
    report(input.isEmpty() ? block : block.with("input", input.toString()));
    open = null;
    pass(frame);
  }

  private JsonObject current(JsonObject event) {
    if (open == null || event.whole("index", -1) != blocks - 1) {
      throw broken("its blocks are out of order");
    }
    return open;
  }

  private void report(JsonObject block) {
    String tool = Calls.ranByProvider(block);
    if (tool != null) {
      events.ran(tool, block);
    } else if (isCall(block)) {
      events.call(new ToolUse(block.text("id", ""), block.text("name", ""), block.get("input")));
    }
  }

  private void noteStop(JsonObject holder) {
    stop =
        switch (holder.text("stop_reason", "")) {
          case "max_tokens", "model_context_window_exceeded" -> Stop.LENGTH;
          case "refusal" -> Stop.REFUSED;
          default -> stop;
        };
  }

  private static boolean isCall(JsonObject block) {
    return block.text("type", "").equals("tool_use");
  }
}
