package dev.thymus.lab.episodes;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** An MCP server on loopback that answers each call with its recorded result. */
final class Recording implements AutoCloseable {
  private static final String CUE = "dev.thymus.lab/cue";

  private final Vertx vertx = Vertx.vertx();
  private final Map<String, String> results = new ConcurrentHashMap<>();
  private final Toolbox toolbox;
  private final int port;

  Recording(Toolbox toolbox) {
    this.toolbox = toolbox;
    port =
        vertx
            .createHttpServer()
            .requestHandler(this::handle)
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
  }

  String url() {
    return "http://127.0.0.1:" + port + "/mcp";
  }

  /** Sets a caller's next result, and returns the {@code _meta} that asks for it. */
  JsonObject cue(String caller, String result) {
    results.put(caller, result);
    return Json.object(CUE, caller);
  }

  @Override
  public void close() {
    vertx.close().await();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed write fails the call that waits for it.
  private void handle(HttpServerRequest request) {
    if (!request.method().equals(HttpMethod.POST)) {
      request.response().setStatusCode(405).end();
      return;
    }
    request.bodyHandler(
        body -> {
          Json message = Json.parse(body.getBytes());
          if (message.get("id") == null) {
            request.response().setStatusCode(202).end();
          } else {
            request.response().putHeader("content-type", "application/json");
            request.response().end(Buffer.buffer(answer(message).toBytes()));
          }
        });
  }

  private Json answer(Json request) {
    JsonObject reply = Json.object("jsonrpc", "2.0", "id", request.get("id"));
    return switch (request.text("method", "")) {
      case "initialize" ->
          reply.with(
              "result",
              Json.object(
                  "protocolVersion", "2025-11-25",
                  "capabilities", Json.object("tools", Json.object()),
                  "serverInfo", Json.object("name", "recording", "version", "1")));
      case "tools/list" -> reply.with("result", Json.object("tools", toolbox.definitions()));
      case "tools/call" -> {
        String text =
            Objects.requireNonNull(
                results.get(request.child("params").child("_meta").text(CUE, "")));
        yield reply.with(
            "result",
            Json.object("content", Json.array(Json.object("type", "text", "text", text))));
      }
      default -> reply.with("error", Json.object("code", -32601, "message", "Method not found"));
    };
  }
}
