package dev.thymus.gsep;

import dev.thymus.genomes.Turn;
import dev.thymus.json.JsonObject;
import dev.thymus.policy.Principal;
import dev.thymus.runner.Origin;
import io.vertx.core.Future;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * One gsep call, with checked arguments, placed in its conversation.
 *
 * @param named whether the caller's harness or a middleware named the conversation
 * @param left succeeds if the caller leaves
 */
record Invocation(Origin origin, boolean named, JsonObject arguments, Future<?> left) {
  static final String DOOR = "gsep";
  private static final int LONGEST_NAME = 256;
  private static final List<String> NAMES =
      List.of("genome_id", "user_id", "task_type", "conversation_id", "tool_name", "llm_provider");

  /** A model could shed its taint by naming a conversation, so only a middleware's name counts. */
  static Invocation of(Origin transport, JsonObject arguments, Future<?> left) {
    for (String key : NAMES) {
      if (arguments.text(key, "").length() > LONGEST_NAME) {
        throw Rejection.invalid(key + " may be at most " + LONGEST_NAME + " characters long.");
      }
    }
    Principal principal = transport.principal();
    String id = principal.middleware() ? arguments.text("conversation_id", "") : "";
    Origin origin = Origin.of(DOOR, principal, id.isEmpty() ? transport.conversation() : id);
    return new Invocation(
        origin, !origin.equals(Origin.of(DOOR, principal, null)), arguments, left);
  }

  /** Whether the call belongs to its genome and user, so that one customer never taints another. */
  boolean isCustomers() {
    return !named && fromMiddleware() && !(genome().isEmpty() && user().isEmpty());
  }

  /** The start of the names of all this user's unnamed conversations. */
  String customer() {
    return "gsep:" + URLEncoder.encode(user(), StandardCharsets.UTF_8) + "/";
  }

  Invocation in(String conversation) {
    return new Invocation(new Origin(DOOR, principal(), conversation), named, arguments, left);
  }

  Principal principal() {
    return origin.principal();
  }

  boolean fromMiddleware() {
    return principal().middleware();
  }

  /** The string argument, or "". */
  String text(String key) {
    return arguments.text(key, "");
  }

  String genome() {
    return text("genome_id");
  }

  String user() {
    return text("user_id");
  }

  Turn.Request turn() {
    return new Turn.Request(origin, genome(), user(), text("task_type"), !named);
  }

  /** What the record keeps of the call. Its text is recorded as the event that it stands for. */
  JsonObject names() {
    JsonObject names = JsonObject.EMPTY;
    for (String key : NAMES) {
      names = names.with(key, arguments.get(key));
    }
    return names;
  }
}
