package dev.thymus.llm;

import dev.thymus.json.Json;
import dev.thymus.json.MalformedJsonException;
import dev.thymus.log.Printable;
import dev.thymus.provider.ModelException;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The provider's end of one request: which headers cross, and how it is called off. */
final class Upstream {
  /** The rest are about the client's own key, connection or account. */
  private static final List<String> FORWARDED = List.of("anthropic-", "openai-beta", "user-agent");

  private static final List<String> RETURNED =
      List.of(
          "retry-after",
          "x-should-retry",
          "request-id",
          "x-request-id",
          "x-ratelimit-",
          "anthropic-ratelimit-");

  private final LlmDoor door;
  private final Inquiry inquiry;
  private final Outlet outlet;
  private @Nullable HttpClientRequest request;

  Upstream(LlmDoor door, Inquiry inquiry, Outlet outlet) {
    this.door = door;
    this.inquiry = inquiry;
    this.outlet = outlet;
  }

  /** The handler is called at once with the response's head, so that it misses none of the body. */
  Future<?> send(byte[] body, Consumer<HttpClientResponse> handler) {
    String path =
        inquiry.request.counting() ? LlmDoor.COUNT_TOKENS : inquiry.providersProtocol.path();
    boolean beta = !inquiry.translated() && "beta=true".equals(inquiry.query);
    return door.providers
        .open(
            inquiry.route,
            inquiry.providersProtocol,
            HttpMethod.POST,
            beta ? path + "?beta=true" : path)
        .compose(
            opened -> {
              request = opened;
              if (outlet.left()) {
                cancel();
                return Future.succeededFuture();
              } else if (!inquiry.translated()) {
                forwardHeaders(opened);
              }
              return opened
                  .send(Buffer.buffer(body))
                  .onSuccess(
                      response -> {
                        returnHeaders(response);
                        handler.accept(response);
                      });
            });
  }

  /** Whether the provider has been asked anything. */
  boolean asked() {
    return request != null;
  }

  void cancel() {
    if (request != null) {
      request.reset();
    }
  }

  /** An error in another protocol, for the client's own. */
  ModelException error(int status, byte[] body) {
    // Keys go first, since half of one would no longer be found.
    String said =
        Printable.line(
            door.runner.config().credentials().redact(new String(body, StandardCharsets.UTF_8)),
            500);
    Json error;
    try {
      Json parsed = Json.parse(body);
      // Gemini wraps its errors in a list.
      error =
          (parsed instanceof Json.Array(var items) && !items.isEmpty() ? items.getFirst() : parsed)
              .child("error");
    } catch (MalformedJsonException _) {
      error = Json.Literal.NULL;
    }
    return new ModelException(
        status < 400 ? 502 : status,
        error.text("code", error.text("type", "provider_error")),
        error.text("message", "The provider answered HTTP " + status + ": " + said));
  }

  private void forwardHeaders(HttpClientRequest to) {
    for (Map.Entry<String, String> header : inquiry.headers) {
      if (isAmong(header.getKey(), FORWARDED)) {
        to.headers().set(header.getKey(), inquiry.headers.getAll(header.getKey()));
      }
    }
  }

  private void returnHeaders(HttpClientResponse from) {
    for (Map.Entry<String, String> header : from.headers()) {
      if (isAmong(header.getKey(), RETURNED)) {
        outlet.header(header.getKey(), header.getValue());
      }
    }
  }

  private static boolean isAmong(String header, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (header.regionMatches(true, 0, prefix, 0, prefix.length())) {
        return true;
      }
    }
    return false;
  }
}
