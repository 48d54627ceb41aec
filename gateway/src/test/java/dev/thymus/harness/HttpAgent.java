package dev.thymus.harness;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A plain JSON-RPC client, which sends no handshake. */
public record HttpAgent(URI endpoint, String key, List<String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public static JsonObject request(Object id, String method, Json params) {
    return Json.object("jsonrpc", "2.0", "id", id, "method", method, "params", params);
  }

  public static JsonObject toolCall(String tool, Object... arguments) {
    return Json.object("name", tool, "arguments", Json.object(arguments));
  }

  public static String text(Json result) {
    return result.list("content").getFirst().text("text");
  }

  /** The verdict that a result carries, which is empty when no rule spoke. */
  public static JsonObject verdict(Json result) {
    return result.child("_meta").child("dev.thymus/verdict");
  }

  public HttpAgent with(String header, String value) {
    return new HttpAgent(
        endpoint, key, Stream.concat(headers.stream(), Stream.of(header, value)).toList());
  }

  public HttpAgent in(String conversation) {
    return with("X-Thymus-Conversation", conversation);
  }

  public CompletableFuture<HttpResponse<String>> postLater(Object body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(endpoint)
            .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
            .header("Authorization", "Bearer " + key);
    return HTTP.sendAsync(
        (headers.isEmpty() ? request : request.headers(headers.toArray(String[]::new))).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  public HttpResponse<String> post(Object body) {
    return postLater(body).join();
  }

  /** The whole response. */
  public Json rpc(String method, Json params) {
    return Json.parse(post(request(1, method, params)).body());
  }

  public CompletableFuture<JsonObject> callLater(String tool, Object... arguments) {
    return postLater(request(1, "tools/call", toolCall(tool, arguments)))
        .thenApply(
            response -> {
              if (Json.parse(response.body()).get("result") instanceof JsonObject result) {
                return result;
              }
              throw new AssertionError(response.body());
            });
  }

  /** The result of a tool call. */
  public JsonObject call(String tool, Object... arguments) {
    return callLater(tool, arguments).join();
  }

  public List<String> toolNames() {
    return rpc("tools/list", JsonObject.EMPTY).child("result").list("tools").stream()
        .map(tool -> tool.text("name"))
        .toList();
  }
}
