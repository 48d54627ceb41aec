package dev.thymus.demo;

import dev.thymus.http.Bodies;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A plain JSON-RPC client of a gateway's MCP endpoint, in one conversation. Its methods block. */
public final class ScriptedAgent {
  static final String REVISION = "2025-11-25";
  private static final int LARGEST_MESSAGE = 1 << 20;
  private static final int PATIENCE_SECONDS = 60;

  private final HttpClient client;
  private final RequestOptions post;
  private int lastId;

  /**
   * How a tool call fared.
   *
   * @param text the tool's answer, or the refusal
   * @param verdict the decision, rule and approval id of a refused call; else empty
   */
  public record Reply(boolean ran, String text, JsonObject verdict) {}

  public ScriptedAgent(Vertx vertx, String url, String key, String conversation) {
    client = vertx.createHttpClient();
    post =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(url)
            .putHeader("Content-Type", "application/json")
            .putHeader("Authorization", "Bearer " + key)
            .putHeader("MCP-Protocol-Version", REVISION)
            .putHeader("X-Thymus-Conversation", conversation);
  }

  public List<String> tools() {
    return request("tools/list", JsonObject.EMPTY).list("tools").stream()
        .map(tool -> tool.text("name", ""))
        .toList();
  }

  public Reply call(String tool, JsonObject arguments) {
    JsonObject result = request("tools/call", Json.object("name", tool, "arguments", arguments));
    return new Reply(
        !result.isTrue("isError"),
        result.list("content").stream().map(block -> block.text("text", "")).findFirst().orElse(""),
        result.child("_meta").child("dev.thymus/verdict"));
  }

  /** The result of any request. An error is thrown. */
  public JsonObject request(String method, JsonObject params) {
    Json message =
        Json.object("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params);
    Json answer =
        client
            .request(post)
            .compose(
                request ->
                    request
                        .send(Buffer.buffer(message.toBytes()))
                        .compose(reply -> Bodies.read(reply, LARGEST_MESSAGE)))
            .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
            .map(Json::parse)
            .await();
    if (answer.get("error") != null) {
      throw new IllegalStateException(method + " failed: " + answer.get("error"));
    }
    return answer.child("result");
  }
}
