package dev.thymus.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thymus.json.Json;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The upstream behind every proxy: an MCP server that does as little as it can. */
final class Notes {
  static final String REVISION = "2025-11-25";
  static final String READ = "lookup_note";
  static final String WRITE = "archive_note";

  /** A right reply has the request's id, and the note asked for from its start to its end. */
  static final List<String> MARKERS = List.of("\"id\":", "Note ", "End of note ");

  static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"%s",\
      "capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}\
      """
          .formatted(REVISION);
  static final String INITIALIZED =
      "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";

  private static final Json WELCOME =
      Json.object(
          "protocolVersion", REVISION,
          "capabilities", Json.object("tools", Json.object()),
          "serverInfo", Json.object("name", "notes", "version", "1"));
  private static final Json TOOLS =
      Json.object(
          "tools",
          Json.array(
              tool(READ, "Returns the text of a note.", true),
              tool(WRITE, "Moves a note to the archive and returns its text.", false)));

  private Notes() {}

  /** Serves stdio, with one write a reply as real servers do. */
  public static void main(String[] args) throws IOException {
    try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Json reply = answer(Json.parse(line));
        if (reply != null) {
          out.write((reply + "\n").getBytes(UTF_8));
        }
      }
    }
  }

  static List<String> stdioCommand() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Xmx32m",
        "-cp",
        Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString(),
        Notes.class.getName());
  }

  /** Serves Streamable HTTP on a free loopback port until Vert.x closes. */
  static URI serveHttp(Vertx vertx) {
    int port =
        vertx
            .createHttpServer()
            .requestHandler(Notes::handle)
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
    return URI.create("http://127.0.0.1:" + port + "/mcp");
  }

  /** A call whose id and note are both the number. */
  static String call(String tool, String number) {
    return """
    {"jsonrpc":"2.0","id":%s,"method":"tools/call","params":{"name":"%s","arguments":{"note":%s}}}\
    """
        .formatted(number, tool, number);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed write shows up in wrk's count.
  private static void handle(HttpServerRequest request) {
    if (!request.method().equals(HttpMethod.POST) || !"/mcp".equals(request.path())) {
      request.response().setStatusCode(405).end();
      return;
    }
    request.bodyHandler(
        body -> {
          Json reply = answer(Json.parse(body.getBytes()));
          if (reply == null) {
            request.response().setStatusCode(202).end();
          } else {
            request.response().putHeader("content-type", "application/json");
            request.response().end(Buffer.buffer(reply.toBytes()));
          }
        });
  }

  private static @Nullable Json answer(Json request) {
    Json id = request.get("id");
    if (id == null) {
      return null;
    }
    Json result =
        switch (request.text("method", "")) {
          case "tools/call" -> note(request.child("params").child("arguments").whole("note", 0));
          case "tools/list" -> TOOLS;
          case "initialize" -> WELCOME;
          case "ping" -> Json.object();
          default -> null;
        };
    Json error = result == null ? Json.object("code", -32601, "message", "Method not found") : null;
    return Json.object("jsonrpc", "2.0", "id", id, "result", result, "error", error);
  }

  private static Json note(long number) {
    String text = "Note " + number + ": " + Prose.of(number, 940) + " End of note " + number + ".";
    return Json.object("content", Json.array(Json.object("type", "text", "text", text)));
  }

  private static Json tool(String name, String description, boolean readOnly) {
    Json properties = Json.object("note", Json.object("type", "integer"));
    return Json.object(
        "name",
        name,
        "description",
        description,
        "inputSchema",
        Json.object("type", "object", "properties", properties),
        "annotations",
        Json.object("readOnlyHint", readOnly, "destructiveHint", false));
  }
}
