package dev.thymus.llm;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.request.Parts;
import dev.thymus.policy.Principal;
import dev.thymus.provider.ModelException;
import dev.thymus.runner.ToolUse;
import dev.thymus.runner.Turns;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request, and the response that it goes on from by {@code previous_response_id}.
 *
 * <p>The provider's copy of a refused response holds what the client never saw, or does not exist.
 * So the next turn goes on from the one before it, and brings the refused turn's input along.
 */
record ResponseChain(JsonObject request, Turns.@Nullable Stored previous) {
  private static final String PREVIOUS = "previous_response_id";

  /** The provider's key is shared, so an id that this principal was never given is refused. */
  static Future<ResponseChain> of(
      Turns turns, Principal principal, Protocol protocol, JsonObject request) {
    String id = request.text(PREVIOUS);
    if (protocol != Protocol.RESPONSES || id == null) {
      return Future.succeededFuture(new ResponseChain(request, null));
    }
    return turns
        .recall(principal, id)
        .map(
            stored ->
                new ResponseChain(
                    request,
                    stored.orElseThrow(
                        () ->
                            new ModelException(
                                400,
                                "previous_response_not_found",
                                "previous_response_id must name a stored response that came through Thymus, with this key, from a provider that speaks the Responses API. Send the whole history as input instead."))));
  }

  static JsonObject notesOnAnswer(List<ToolUse> calls) {
    List<JsonObject> kept =
        calls.stream()
            .map(call -> Json.object("id", call.id(), "name", call.name(), "input", call.input()))
            .toList();
    return Json.object("calls", kept.isEmpty() ? null : kept);
  }

  /** The request is one that {@link #continued} gave. */
  static JsonObject notesOnRefusal(JsonObject request, String said) {
    List<Json> input = items(request);
    input.add(Json.object("role", "assistant", "content", said));
    return Json.object("input", input, PREVIOUS, request.text(PREVIOUS));
  }

  /** The calls that this request's results may answer. */
  List<ToolUse> calls() {
    return previous == null
        ? List.of()
        : previous.notes().list("calls").stream()
            .map(call -> new ToolUse(call.text("id", ""), call.text("name", ""), call.get("input")))
            .toList();
  }

  /** The request as the provider must be given it. */
  JsonObject continued(JsonObject edited) {
    if (previous == null || previous.notes().get("input") == null) {
      return edited;
    }
    List<Json> input = new ArrayList<>(previous.notes().list("input"));
    input.addAll(items(edited));
    return edited.with("input", input).with(PREVIOUS, previous.notes().get(PREVIOUS));
  }

  private static List<Json> items(JsonObject request) {
    List<Json> items = new ArrayList<>(Parts.of(request.get("input")));
    items.replaceAll(
        item -> item instanceof Json.Text ? Json.object("role", "user", "content", item) : item);
    return items;
  }
}
