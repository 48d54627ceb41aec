package dev.thymus.runner;

import dev.thymus.json.JsonObject;
import dev.thymus.verdict.Verdict;
import io.vertx.core.Future;
import java.util.List;

/** Tools that Thymus serves itself. The MCP door offers them, and they see to their own checks. */
public interface LocalTools {
  /** An MCP tool result, and the verdict behind it if it is a refusal. */
  record Answer(JsonObject result, Verdict verdict) {}

  /** The MCP definitions of the tools that are on offer now. */
  List<JsonObject> definitions();

  boolean serves(String name);

  /** Call it on the event loop. The last future succeeds if the caller leaves before the answer. */
  Future<Answer> call(Origin origin, String name, JsonObject arguments, Future<?> left);
}
