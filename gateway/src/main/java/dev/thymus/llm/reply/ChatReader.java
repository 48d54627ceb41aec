package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a chat completion. Clients differ in how they join the fragments of a call, so each call is
 * sent on in one piece, as it was judged.
 */
final class ChatReader extends ReplyReader {
  private static final List<String> TEXTS = List.of("content", "refusal");
  private static final int MOST_CHOICES = 128;

  private final boolean usageWanted;
  private final Map<Long, Choice> choices = new TreeMap<>();

  /** They spell the text out again, so they wait until all of it is known to be clean. */
  private final List<JsonObject> probabilities = new ArrayList<>(0);

  private JsonObject envelope = JsonObject.EMPTY;

  private static final class Choice {
    final CallFragments calls = new CallFragments();
    final List<Json> annotations = new ArrayList<>(0);
    boolean finished;
  }

  ChatReader(JsonObject request, ReplyEvents events, Consumer<Frame> out) {
    super(events, out);
    usageWanted = request.child("stream_options").isTrue("include_usage");
  }

  @Override
  public JsonObject whole(JsonObject body) {
    note(body);
    if (body.list("choices").isEmpty()) {
      throw broken("it has no choices");
    }
    return each(body, "choices", (_, choice) -> wholeChoice(choice));
  }

  @Override
  void read(Frame frame, JsonObject chunk) {
    note(chunk);
    if (chunk.list("choices").isEmpty()) {
      // Usage may have been asked for by Thymus alone, and clients index the first choice.
      if (usageWanted || !(chunk.get("usage") instanceof JsonObject)) {
        pass(frame);
      }
      return;
    }
    envelope = chunk;
    List<Json> going = new ArrayList<>(1);
    List<Json> finishing = new ArrayList<>(0);
    for (Json item : chunk.list("choices")) {
      if (!(item instanceof JsonObject choice)) {
        throw broken("a choice is not an object");
      }
      readChoice(choice, going, finishing);
    }
    if (!going.isEmpty()) {
      JsonObject rest = finishing.isEmpty() ? chunk : chunk.without("usage");
      send(frame.with(rest.with("choices", new Json.Array(going))));
    }
    if (!finishing.isEmpty()
        || (going.isEmpty() && chunk.get("usage") instanceof JsonObject && holding)) {
      holding = true;
      held.add(frame.with(chunk.with("choices", new Json.Array(finishing))));
    }
  }

  @Override
  public void close(boolean announced) {
    ended =
        !choices.isEmpty()
            && (announced || choices.values().stream().allMatch(choice -> choice.finished));
    super.close(announced);
    choices.forEach(
        (index, choice) -> {
          JsonObject rest =
              choice.finished ? JsonObject.EMPTY : texts(index, JsonObject.EMPTY, true);
          JsonObject delta = rest.withAll(choice.calls.joined());
          reportCalls(delta.with("annotations", choice.annotations));
          if (!delta.isEmpty()) {
            held.addFirst(chunkOf(ChatWriter.choice(index, delta, null)));
          }
        });
    if (!probabilities.isEmpty() && !events.flagged()) {
      held.addAll(0, probabilities.stream().map(this::chunkOf).toList());
    }
  }

  @Override
  public ReplyWriter takeOver(Consumer<Frame> to) {
    return new ChatWriter(id, model, usageWanted, List.copyOf(choices.keySet()), to);
  }

  private Frame chunkOf(JsonObject choice) {
    return new Frame("", envelope.without("usage").with("choices", Json.array(choice)));
  }

  private void readChoice(JsonObject choice, List<Json> going, List<Json> finishing) {
    long index = choice.whole("index", 0);
    Choice state = choices.computeIfAbsent(index, _ -> new Choice());
    if (choices.size() > MOST_CHOICES) {
      throw broken("it has more than " + MOST_CHOICES + " choices");
    }
    String reason = choice.text("finish_reason", "");
    JsonObject delta = choice.child("delta");
    kept += state.calls.add(delta);
    for (Json annotation : delta.list("annotations")) {
      state.annotations.add(annotation);
      kept += annotation.toString().length();
    }
    state.finished |= !reason.isEmpty();
    delta = texts(index, delta.without("tool_calls").without("function_call"), state.finished);
    // Some providers repeat all the text so far beside each delta.
    JsonObject bare = choice.without("message");
    if (bare.get("logprobs") instanceof JsonObject logprobs) {
      probabilities.add(
          ChatWriter.choice(index, JsonObject.EMPTY, null).with("logprobs", logprobs));
      kept += logprobs.toString().length();
      bare = bare.with("logprobs", Json.Literal.NULL);
    }
    if (!isBlank(delta) || (reason.isEmpty() && hasExtras(bare))) {
      going.add(bare.with("delta", delta).with("finish_reason", Json.Literal.NULL));
    }
    if (!reason.isEmpty()) {
      stop = stopOf(reason);
      finishing.add(bare.with("delta", JsonObject.EMPTY));
    }
  }

  /** The delta with the text that is released in place of its own. */
  private JsonObject texts(long index, JsonObject delta, boolean last) {
    JsonObject released = delta;
    for (int i = 0; i < TEXTS.size(); i++) {
      long lane = index * TEXTS.size() + i;
      String key = TEXTS.get(i);
      released = changed(released, key, text -> events.text(lane, text));
      String rest = last ? events.endText(lane) : "";
      if (!rest.isEmpty()) {
        released =
            released.with(
                key,
                released.get(key) instanceof Json.Array(var parts)
                    ? Stream.concat(
                            parts.stream(), Stream.of(Json.object("type", "text", "text", rest)))
                        .toList()
                    : released.text(key, "") + rest);
      }
    }
    return released;
  }

  /** Some providers give a list of parts where OpenAI gives a string. */
  private static JsonObject changed(JsonObject holder, String key, UnaryOperator<String> change) {
    String text = holder.text(key);
    return text != null
        ? holder.with(key, change.apply(text))
        : each(holder, key, (_, part) -> changed(part, "text", change));
  }

  private JsonObject wholeChoice(JsonObject choice) {
    JsonObject message = choice.child("message");
    JsonObject released = message;
    for (String key : TEXTS) {
      released = changed(released, key, events::wholeText);
    }
    reportCalls(message);
    stop = stopOf(choice.text("finish_reason", ""));
    // The probabilities spell the text out again, and so may a provider's copy of it.
    return released.equals(message)
        ? choice
        : choice.with("message", released).with("logprobs", Json.Literal.NULL).without("delta");
  }

  private void reportCalls(JsonObject message) {
    message.list("tool_calls").forEach(call -> events.call(Calls.inChat(call)));
    if (message.get("function_call") instanceof JsonObject function) {
      events.call(Calls.inChat(Json.object("function", function)));
    }
    if (message.list("annotations").stream().anyMatch(note -> note.get("url_citation") != null)) {
      events.ran("web_search", Json.of(message.list("annotations")));
    }
  }

  private static boolean hasExtras(JsonObject choice) {
    return !isBlank(choice.without("index").without("delta"));
  }

  private static boolean isBlank(JsonObject fields) {
    for (int i = 0; i < fields.size(); i++) {
      if (!isBlank(fields.value(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isBlank(@Nullable Json value) {
    return value == Json.Literal.NULL
        || (value instanceof Json.Text(String text) && text.isEmpty());
  }

  private static Stop stopOf(String reason) {
    return switch (reason) {
      case "length" -> Stop.LENGTH;
      case "content_filter" -> Stop.REFUSED;
      default -> Stop.DONE;
    };
  }
}
