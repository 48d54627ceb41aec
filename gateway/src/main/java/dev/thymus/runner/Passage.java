package dev.thymus.runner;

import dev.thymus.checkpoint.Event;
import dev.thymus.flow.Tool;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Principal;
import java.util.List;
import java.util.function.Function;

/**
 * One piece of what a model is given to read. Trust goes by the piece, not by a message's role.
 *
 * @param texts one for each part of its content
 * @param call the call that it is or answers, or {@link #NO_CALL}
 * @param message the place of its message in the request
 */
public record Passage(Kind kind, List<String> texts, ToolUse call, boolean failed, int message) {
  public static final ToolUse NO_CALL = new ToolUse("", "", null);

  private static final Tool ATTACHED =
      new Tool("attachment", "", "attachment", Tool.Kind.LISTED_RESOURCE, JsonObject.EMPTY);

  /** Who it comes from. */
  public enum Kind {
    USER,
    /** An image or a sound. It only tells histories apart. */
    MEDIA,
    /** A document, or the result of a call that is not known. It may hold anything. */
    ATTACHMENT,
    RESULT,
    /** The model's own text. */
    SAID,
    CALL,
    /** The result of a tool that the provider ran. */
    RAN
  }

  boolean inReply() {
    return kind == Kind.SAID || kind == Kind.CALL || kind == Kind.RAN;
  }

  boolean isJudged() {
    return kind != Kind.MEDIA && kind != Kind.SAID && kind != Kind.CALL;
  }

  /** A lone text, or MCP's list of blocks. */
  Json content() {
    return texts.size() == 1
        ? Json.of(texts.getFirst())
        : Json.of(texts.stream().map(text -> Json.object("type", "text", "text", text)).toList());
  }

  Event event(Principal principal, Function<String, Tool> tools) {
    if (kind == Kind.USER) {
      return new Event.Prompt(principal, texts.getFirst(), principal.middleware());
    }
    JsonObject arguments = call.arguments();
    return new Event.Result(
        new Event.Call(
            principal,
            kind == Kind.ATTACHMENT ? ATTACHED : tools.apply(call.name()),
            arguments == null ? call.input() : arguments),
        content(),
        failed);
  }
}
