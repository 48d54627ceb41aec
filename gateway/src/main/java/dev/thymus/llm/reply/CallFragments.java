package dev.thymus.llm.reply;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the fragments of one choice's tool calls in a streamed chat completion. */
final class CallFragments {
  private static final int MOST_CALLS = 1024;

  private final List<Call> calls = new ArrayList<>(0);
  private final Map<Long, Call> byIndex = new HashMap<>(0);
  private @Nullable Call function;

  private static final class Call {
    final StringBuilder name = new StringBuilder();
    final StringBuilder input = new StringBuilder();
    JsonObject fields = JsonObject.EMPTY;
    boolean custom;

    int add(Json inner) {
      String more = inner.text("name", "");
      // Some providers repeat the name in every fragment.
      name.append(more.contentEquals(name) ? "" : more);
      Json part = inner.get(custom ? "input" : "arguments");
      String text = part == null || part == Json.Literal.NULL ? "" : part.plain();
      input.append(text);
      return more.length() + text.length();
    }

    JsonObject inner() {
      return Json.object("name", name.toString(), custom ? "input" : "arguments", input.toString());
    }
  }

  /** Returns how many characters it has kept of the delta. */
  int add(JsonObject delta) {
    int kept = 0;
    if (delta.get("function_call") instanceof JsonObject fragment) {
      function = function == null ? new Call() : function;
      kept += function.add(fragment);
    }
    for (Json item : delta.list("tool_calls")) {
      if (item instanceof JsonObject fragment) {
        Call call = callOf(fragment);
        call.custom |= fragment.get("custom") instanceof JsonObject;
        kept += call.add(fragment.child(call.custom ? "custom" : "function"));
        fragment
            .without("function")
            .without("custom")
            .forEach(
                (key, value) -> {
                  if (value != Json.Literal.NULL && !value.equals(Json.of(""))) {
                    call.fields = call.fields.with(key, value);
                  }
                });
      }
    }
    return kept;
  }

  /** A delta that holds each call whole; an empty one when there are none. */
  JsonObject joined() {
    List<Json> whole = new ArrayList<>();
    for (Call call : calls) {
      String type = call.custom ? "custom" : "function";
      whole.add(
          call.fields.with("index", whole.size()).with("type", type).with(type, call.inner()));
    }
    return Json.object(
        "tool_calls", whole.isEmpty() ? null : whole,
        "function_call", function == null ? null : function.inner());
  }

  /** Gemini sends whole calls with no index, or all with the same one. A new id is a new call. */
  private Call callOf(JsonObject fragment) {
    long index = fragment.whole("index", -1);
    String id = fragment.text("id", "");
    Call call = byIndex.get(index);
    boolean another =
        call == null
            || (id.isEmpty()
                ? index < 0 && !fragment.child("function").text("name", "").isEmpty()
                : !id.equals(call.fields.text("id", id)));
    if (call != null && !another) {
      return call;
    } else if (calls.size() == MOST_CALLS) {
      throw ReplyReader.broken("it has more than " + MOST_CALLS + " tool calls");
    }
    calls.add(new Call());
    byIndex.put(index, calls.getLast());
    return calls.getLast();
  }
}
