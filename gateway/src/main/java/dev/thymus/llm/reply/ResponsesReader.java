package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import dev.thymus.runner.ToolUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Reads a reply of the Responses API. It repeats each text up to four times after the deltas, and
 * every copy is given the text that was released.
 */
final class ResponsesReader extends ReplyReader {
  private static final String SEQUENCE = "sequence_number";

  private final JsonObject request;
  private final Map<Long, StringBuilder> released = new HashMap<>();
  private final Set<Long> finished = new HashSet<>();
  private final Set<Json> reported = new HashSet<>();

  /** The calls that were announced and are not yet done, with their arguments so far. */
  private final Map<Long, StringBuilder> unfinished = new HashMap<>();

  /** The items as the client has seen them. */
  private final List<JsonObject> shown = new ArrayList<>();

  private JsonObject opening = JsonObject.EMPTY;
  private boolean shownOpen;
  private long sequence;

  ResponsesReader(JsonObject request, ReplyEvents events, Consumer<Frame> out) {
    super(events, out);
    this.request = request;
  }

  @Override
  public JsonObject whole(JsonObject response) {
    if (!(response.get("output") instanceof Json.Array)) {
      throw broken("it has no output");
    } else if (response.text("status", "").equals("failed")) {
      throw failed(
          Frame.typed(
              Json.object(
                  "type",
                  "response.failed",
                  "response",
                  checked(response.with("output", List.of())),
                  SEQUENCE,
                  sequence)),
          response.child("error"));
    }
    return ResponsesWriter.withOutputText(checked(response));
  }

  @Override
  void read(Frame frame, JsonObject event) {
    long item = event.whole("output_index", 0);
    long lane = lane(item, event.whole("content_index", 0));
    switch (event.text("type", "")) {
      case "keepalive" -> send(frame);
      case "response.output_item.added" -> added(frame, event, item);
      case "response.output_text.delta", "response.refusal.delta" ->
          // The probabilities spell the text out again, so they come with its last delta.
          passDelta(
              frame,
              event.with("logprobs", event.has("logprobs") ? List.of() : null),
              keep(lane, events.text(lane, event.text("delta", ""))));
      case "response.output_text.done", "response.refusal.done" -> {
        String key = event.has("refusal") ? "refusal" : "text";
        boolean streamed = released.containsKey(lane);
        JsonObject delta =
            event.with("type", event.text("type", "").replace(".done", ".delta")).without(key);
        String rest = streamed ? end(lane) : "";
        JsonObject whole = part(event, lane);
        if (streamed) {
          passDelta(Frame.typed(delta), delta.with("logprobs", whole.get("logprobs")), rest);
        }
        pass(frame.with(whole));
      }
      case "response.content_part.added" ->
          pass(frame.with(event.with("part", opened(event.child("part"), lane))));
      case "response.content_part.done" ->
          pass(frame.with(event.with("part", part(event.child("part"), lane))));
      case "response.function_call_arguments.delta", "response.custom_tool_call_input.delta" -> {
        holding = true;
        unfinished.computeIfAbsent(item, _ -> new StringBuilder()).append(event.text("delta", ""));
        pass(frame);
      }
      case "response.output_item.done" -> done(frame, event, item);
      case "response.completed", "response.incomplete", "response.failed" -> {
        holding = true;
        JsonObject response = whole(event.child("response"));
        if (!unfinished.isEmpty()) {
          throw broken("a tool call was never finished");
        }
        ended = true;
        pass(frame.with(event.with("response", response)));
      }
      default -> {
        if (event.get("response") instanceof JsonObject response) {
          holding |= !response.list("output").isEmpty();
          opening = holding ? opening : checked(response);
          pass(frame.with(event.with("response", checked(response))));
        } else {
          pass(frame);
        }
      }
    }
  }

  /** Frames are dropped and added, so they are numbered afresh. */
  @Override
  void send(Frame frame) {
    super.send(
        frame.data() instanceof JsonObject data && data.has(SEQUENCE)
            ? frame.with(data.with(SEQUENCE, sequence++))
            : frame);
  }

  @Override
  JsonObject signed(JsonObject data, UnaryOperator<JsonObject> sign) {
    return data.with("response", sign.apply(data.child("response")));
  }

  @Override
  public ReplyWriter takeOver(Consumer<Frame> to) {
    if (shownOpen) {
      int last = shown.size() - 1;
      StringBuilder text = released.get(lane(last, 0));
      JsonObject item = shown.getLast().with("status", "incomplete");
      shown.set(
          last,
          text == null
              ? item
              : item.with("content", Json.array(ResponsesWriter.part(text.toString()))));
      to.accept(
          Frame.typed(
              Json.object(
                  "type",
                  "response.output_item.done",
                  "output_index",
                  last,
                  "item",
                  shown.getLast(),
                  SEQUENCE,
                  sequence++)));
    }
    return new ResponsesWriter(
        opening.isEmpty() ? ResponsesWriter.opening(id, model, request) : opening,
        !opening.isEmpty(),
        shown,
        sequence,
        to);
  }

  private void added(Frame frame, JsonObject event, long index) {
    JsonObject item = event.child("item");
    if (Calls.inResponses(item) != null) {
      holding = true;
      unfinished.put(index, new StringBuilder());
    } else if (item.text("type", "").equals("message")) {
      item = each(item, "content", (place, part) -> opened(part, lane(index, place)));
    }
    if (!holding) {
      shown.add(item);
      shownOpen = true;
    }
    pass(frame.with(event.with("item", item)));
  }

  private void done(Frame frame, JsonObject event, long index) {
    JsonObject item = item(index, event.child("item"));
    if (!holding && index >= 0 && index < shown.size()) {
      shown.set((int) index, item);
      shownOpen &= index < shown.size() - 1;
    }
    pass(frame.with(event.with("item", item)));
  }

  /** With checked items, and with what the client sent in place of what Thymus did. */
  private JsonObject checked(JsonObject response) {
    note(response);
    stop =
        switch (response.child("incomplete_details").text("reason", "")) {
          case "" -> Stop.DONE;
          case "content_filter" -> Stop.REFUSED;
          default -> Stop.LENGTH;
        };
    JsonObject restored = each(response, "output", this::item);
    for (String key : List.of("instructions", "previous_response_id")) {
      restored = response.has(key) ? restored.with(key, Json.of(request.get(key))) : restored;
    }
    return restored;
  }

  private JsonObject item(long index, JsonObject item) {
    ToolUse call = Calls.inResponses(item);
    String tool = Calls.ranByProvider(item);
    if (tool != null && reported.add(item)) {
      events.ran(tool, item);
    } else if (call != null) {
      holding = true;
      StringBuilder streamed = unfinished.remove(index);
      if (streamed != null
          && !streamed.isEmpty()
          && !item.text("arguments", item.text("input", "")).contentEquals(streamed)) {
        throw broken("a tool call differs from its own deltas");
      } else if (reported.add(Json.array(call.id(), call.name(), call.input()))) {
        events.call(call);
      }
    }
    return item.text("type", "").equals("message")
        ? each(item, "content", (place, part) -> part(part, lane(index, place)))
        : item;
  }

  /** A part as it is announced, which may already hold the start of its text. */
  private JsonObject opened(JsonObject part, long lane) {
    String key = part.has("refusal") ? "refusal" : "text";
    return part.text(key, "").isEmpty() || part.text("type", "").equals("reasoning_text")
        ? part
        : part.with(key, keep(lane, events.text(lane, part.text(key, ""))));
  }

  /** A copy of a whole text. */
  private JsonObject part(JsonObject part, long lane) {
    String key = part.has("refusal") ? "refusal" : "text";
    String text = part.text(key);
    if (text == null || part.text("type", "").equals("reasoning_text")) {
      return part;
    } else if (!released.containsKey(lane)) {
      keep(lane, events.wholeText(text));
    }
    end(lane);
    String safe = String.valueOf(released.get(lane));
    return safe.equals(text)
        ? part
        : part.with(key, safe).with("logprobs", part.has("logprobs") ? List.of() : null);
  }

  private String end(long lane) {
    return finished.add(lane) ? keep(lane, events.endText(lane)) : "";
  }

  private String keep(long lane, String text) {
    released.computeIfAbsent(lane, _ -> new StringBuilder()).append(text);
    kept += text.length();
    return text;
  }

  private void passDelta(Frame frame, JsonObject event, String text) {
    if (!text.isEmpty() || !event.list("logprobs").isEmpty()) {
      pass(frame.with(event.with("delta", text)));
    }
  }

  private static long lane(long item, long part) {
    return item << 20 | part;
  }
}
