package dev.thymus.llm.request;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.provider.ModelException;
import dev.thymus.runner.Edit;
import dev.thymus.runner.Passage;
import dev.thymus.runner.Passage.Kind;
import dev.thymus.runner.ToolUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a request's messages, which lists their passages and makes the edits to them. The
 * same code does both, so what is changed is always what was judged.
 */
public abstract sealed class Walk permits ChatWalk, ResponsesWalk, MessagesWalk {
  private static final int MOST_PASSAGES = 50_000;

  private final Map<Integer, Edit> edits;
  private final String textType;
  private final List<Passage> passages = new ArrayList<>();
  private final Map<String, ToolUse> calls = new HashMap<>();
  private final StringBuilder system = new StringBuilder(0);
  private final Set<String> keysOfReply = new HashSet<>(0);
  private boolean answered;
  private int message;

  Walk(Map<Integer, Edit> edits, String textType) {
    this.edits = edits;
    this.textType = textType;
  }

  /**
   * A walk that has not begun.
   *
   * @param edits by the place of their passages
   * @param earlier calls that the provider holds, which results here may answer
   */
  public static Walk of(Protocol protocol, Map<Integer, Edit> edits, List<ToolUse> earlier) {
    Walk walk =
        switch (protocol) {
          case CHAT -> new ChatWalk(edits);
          case RESPONSES -> new ResponsesWalk(edits);
          case MESSAGES -> new MessagesWalk(edits);
        };
    earlier.forEach(call -> walk.expect(call.id(), call));
    return walk;
  }

  /** Returns the edited body. Throws {@link ModelException} for one that cannot be checked. */
  public abstract JsonObject over(JsonObject body);

  /** The body with a prompt after the client's own instructions. */
  public abstract JsonObject withPrompt(JsonObject body, String prompt);

  public List<Passage> passages() {
    return passages;
  }

  /** The client's own instructions. */
  public String system() {
    return system.toString();
  }

  static ModelException invalid(String problem) {
    return new ModelException(400, "invalid_request", problem);
  }

  /** Each item of the list under the key, as the step leaves it. */
  JsonObject eachMessage(JsonObject body, String key, UnaryOperator<JsonObject> step) {
    if (!(body.get(key) instanceof Json.Array(List<Json> items))) {
      throw invalid("\"" + key + "\" must be a list.");
    }
    List<Json> edited = new ArrayList<>(items.size());
    for (Json item : items) {
      if (!(item instanceof JsonObject object)) {
        throw invalid("Each item of \"" + key + "\" must be an object.");
      }
      message++;
      edited.add(step.apply(object));
    }
    return edits.isEmpty() ? body : body.with(key, new Json.Array(edited));
  }

  void instructions(@Nullable Json content) {
    for (Json part : Parts.of(content)) {
      system.append(system.isEmpty() ? "" : "\n\n").append(Parts.text(part));
    }
  }

  Json appended(@Nullable Json content, String prompt) {
    if (content instanceof Json.Array(List<Json> parts)) {
      List<Json> more = new ArrayList<>(parts);
      more.add(Json.object("type", textType, "text", prompt));
      return new Json.Array(more);
    }
    return Json.of(
        content instanceof Json.Text(String text) && !text.isEmpty()
            ? text + "\n\n" + prompt
            : prompt);
  }

  /** The holder with the user's content under the key edited. */
  JsonObject user(JsonObject holder, String key) {
    Json content = holder.get(key);
    return withParts(holder, key, Parts.of(content).stream().map(this::userPart).toList());
  }

  Json userPart(Json part) {
    Kind kind = Parts.kindInUserMessage(part);
    if (kind != Kind.USER) {
      add(Kind.MEDIA, List.of(Parts.identity(part)), Passage.NO_CALL, false);
    }
    return kind == Kind.MEDIA
        ? part
        : judged(kind, List.of(part), Passage.NO_CALL, false).getFirst();
  }

  /** The holder with the result under the key edited. */
  JsonObject result(JsonObject holder, String key, String callId, boolean failed) {
    ToolUse call = calls.get(callId);
    answered = true;
    return withParts(
        holder,
        key,
        judged(
            call == null ? Kind.ATTACHMENT : Kind.RESULT,
            Parts.of(holder.get(key)),
            call == null ? Passage.NO_CALL : call,
            failed));
  }

  void said(@Nullable Json content) {
    for (Json part : Parts.of(content)) {
      add(Kind.SAID, List.of(Parts.text(part)), Passage.NO_CALL, false);
    }
  }

  /** The key is what its result will cite. */
  void called(String key, ToolUse call) {
    expect(key, call);
    add(Kind.CALL, List.of(), call, false);
  }

  void ran(String tool, Json result) {
    add(Kind.RAN, List.of(Parts.readable(result)), new ToolUse("", tool, null), false);
  }

  /**
   * Some providers give parallel calls one id, or none. A result that cites it may answer any of
   * them, so it answers no known call.
   */
  private void expect(String key, ToolUse call) {
    if (answered) {
      keysOfReply.clear();
      answered = false;
    }
    if (keysOfReply.add(key)) {
      calls.put(key, call);
    } else {
      calls.remove(key);
    }
  }

  private JsonObject withParts(JsonObject holder, String key, List<Json> parts) {
    if (edits.isEmpty() || parts.isEmpty()) {
      return holder;
    }
    return holder.with(
        key, holder.get(key) instanceof Json.Array ? new Json.Array(parts) : parts.getFirst());
  }

  private List<Json> judged(Kind kind, List<Json> parts, ToolUse call, boolean failed) {
    Edit edit = edits.get(passages.size());
    add(kind, parts.stream().map(Parts::text).toList(), call, failed);
    return edit == null ? parts : Parts.edited(parts, edit, textType);
  }

  private void add(Kind kind, List<String> texts, ToolUse call, boolean failed) {
    if (passages.size() == MOST_PASSAGES) {
      throw invalid("A request may hold at most " + MOST_PASSAGES + " messages and parts.");
    }
    passages.add(new Passage(kind, texts, call, failed, message));
  }
}
