package dev.thymus.demo;

import dev.thymus.config.Address;
import dev.thymus.config.Version;
import dev.thymus.http.Bodies;
import dev.thymus.http.Listeners;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The MCP servers {@code web}, {@code notes} and {@code mail}, over HTTP on a free loopback port.
 */
public final class SampleServers {
  private static final int LARGEST_MESSAGE = 1 << 20;
  private static final int METHOD_NOT_FOUND = -32601;

  private final Queue<Received> received = new ConcurrentLinkedQueue<>();
  private volatile Address address = new Address("127.0.0.1", 0);

  private record Received(String server, Json arguments) {}

  private SampleServers() {}

  /** They run until the Vert.x instance closes. */
  public static Future<SampleServers> start(Vertx vertx) {
    SampleServers servers = new SampleServers();
    return Listeners.open(vertx, servers.address, "the loopback interface", servers::serve)
        .map(
            listener -> {
              servers.address = servers.address.withPort(listener.actualPort());
              return servers;
            });
  }

  /** The value of {@code upstreams} in a configuration. */
  public Json upstreams() {
    return Json.of(
        Samples.SERVERS.stream()
            .map(
                server ->
                    Json.object(
                        "name",
                        server.name(),
                        "transport",
                        "http",
                        "url",
                        address.url() + "/" + server.name()))
            .toList());
  }

  /** The arguments of every tool call that has reached the server. */
  public List<Json> receivedBy(String server) {
    return received.stream()
        .filter(call -> call.server().equals(server))
        .map(Received::arguments)
        .toList();
  }

  private void serve(HttpServerRequest request) {
    HttpServerResponse response = request.response();
    Samples.Server server =
        Samples.SERVERS.stream()
            .filter(each -> ("/" + each.name()).equals(request.path()))
            .findFirst()
            .orElse(null);
    if (server == null || !request.method().name().equals("POST")) {
      response.setStatusCode(server == null ? 404 : 405).end();
      return;
    }
    Bodies.read(request, LARGEST_MESSAGE)
        .map(Json::parse)
        .onComplete(
            message -> reply(server, message, response), _ -> response.setStatusCode(400).end());
  }

  private void reply(Samples.Server server, Json message, HttpServerResponse response) {
    if (message.get("id") == null) {
      response.setStatusCode(202).end();
      return;
    }
    JsonObject envelope = Json.object("jsonrpc", "2.0", "id", message.get("id"));
    Responses.json(
        response,
        200,
        switch (message.text("method", "")) {
          case "initialize" ->
              envelope.with(
                  "result",
                  Json.object(
                      "protocolVersion", ScriptedAgent.REVISION,
                      "capabilities", Json.object("tools", JsonObject.EMPTY),
                      "serverInfo", Json.object("name", server.name(), "version", Version.NUMBER)));
          case "ping" -> envelope.with("result", JsonObject.EMPTY);
          case "tools/list" ->
              envelope.with("result", Json.object("tools", List.of(server.definition())));
          case "tools/call" ->
              envelope.with("result", call(server, message.child("params").child("arguments")));
          default ->
              envelope.with(
                  "error", Json.object("code", METHOD_NOT_FOUND, "message", "Method not found"));
        });
  }

  private Json call(Samples.Server server, Json arguments) {
    received.add(new Received(server.name(), arguments));
    return Json.object(
        "content", List.of(Json.object("type", "text", "text", server.answer().apply(arguments))));
  }
}
