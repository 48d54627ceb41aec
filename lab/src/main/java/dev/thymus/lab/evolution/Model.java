package dev.thymus.lab.evolution;

import com.sun.net.httpserver.HttpServer;
import dev.thymus.evolution.Reflection;
import dev.thymus.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A local provider that keeps what it was told. Asked to reflect, it makes a gene of the last note.
 */
final class Model implements AutoCloseable {
  final List<String> reflections = new CopyOnWriteArrayList<>();
  volatile String lastPrompt = "";
  private final HttpServer server;

  Model() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          List<Json> messages =
              Json.parse(exchange.getRequestBody().readAllBytes()).list("messages");
          Json message = Json.object("role", "assistant", "content", answer(messages));
          byte[] body =
              Json.object(
                      "choices",
                          Json.array(
                              Json.object("index", 0, "message", message, "finish_reason", "stop")),
                      "usage", Json.object("prompt_tokens", 1500, "completion_tokens", 500))
                  .toBytes();
          exchange.getResponseHeaders().set("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  private String answer(List<Json> messages) {
    String system = messages.getFirst().text("content", "");
    if (!system.equals(Reflection.INSTRUCTIONS)) {
      lastPrompt = system;
      return "Here you are.";
    }
    String question = messages.getLast().text("content", "");
    reflections.add(question);
    String text =
        Json.parse(question).list("notes").stream()
            .map(Json::plain)
            .findFirst()
            .orElse("Say what was checked.");
    return Json.object("kind", "communication", "text", text).toString();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
