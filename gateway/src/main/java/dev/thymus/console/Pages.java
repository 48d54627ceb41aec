package dev.thymus.console;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The console's static files, from the jar. */
final class Pages {
  private static final Pattern PATH = Pattern.compile("/([a-z-]+\\.(js|css|svg))?");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private Pages() {}

  static boolean couldBe(String path) {
    return PATH.matcher(path).matches();
  }

  static Future<Void> send(Vertx vertx, String path, HttpServerResponse response) {
    String name = path.equals("/") ? "/index.html" : path;
    String type = TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8";
    return vertx
        .executeBlocking(() -> read(name), false)
        .map(Objects::requireNonNull)
        .compose(file -> response.putHeader(HttpHeaders.CONTENT_TYPE, type).end(file));
  }

  private static Buffer read(String name) throws IOException {
    try (InputStream in = Pages.class.getResourceAsStream("pages" + name)) {
      if (in == null) {
        throw new ApiException(404, "The console has no such file.");
      }
      return Buffer.buffer(in.readAllBytes());
    }
  }
}
