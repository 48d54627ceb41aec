package dev.thymus.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thymus.config.Config;
import dev.thymus.http.Bodies;
import dev.thymus.json.Json;
import dev.thymus.log.Log;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Asks {@code GSEP_KEY_VALIDATION_URL} about keys. Only a yes is kept, so a new key works at once.
 * Use it on the event loop.
 */
final class OutsideCheck {
  private static final Duration KEPT = Duration.ofMinutes(5);
  private static final int MOST_KEPT = 10_000;
  private static final int TIMEOUT_MILLIS = 5000;
  private static final int CONNECTIONS = 32;
  private static final int LARGEST_ANSWER = 64 << 10;

  private final Config.KeyCheck service;
  private final HttpClient client;
  private final Log log;
  private final Cache<String, Future<Boolean>> answers =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(KEPT)
          .maximumSize(MOST_KEPT)
          .build();

  OutsideCheck(Vertx vertx, Config.KeyCheck service, Log log) {
    this.service = service;
    this.log = log;
    client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(CONNECTIONS));
  }

  /** Requests that come together with one key share one question. */
  Future<Boolean> accepts(String key, String hash) {
    return answers
        .get(hash, _ -> ask(key))
        .andThen(
            answer -> {
              if (answer.failed() || !answer.result()) {
                answers.invalidate(hash);
              }
            })
        .otherwise(service.failOpen());
  }

  private Future<Boolean> ask(String key) {
    String url =
        service.url()
            + (service.url().contains("?") ? "&key=" : "?key=")
            + URLEncoder.encode(key, StandardCharsets.UTF_8).replace("+", "%20");
    return client
        .request(new RequestOptions().setAbsoluteURI(url).setTimeout(TIMEOUT_MILLIS))
        .compose(request -> request.send().compose(OutsideCheck::read))
        .timeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        // The cause's message may quote the URL, and so the key.
        .onFailure(
            cause ->
                log.warn(
                    "GSEP_KEY_VALIDATION_URL gave no answer (%s), so a key was %s"
                        .formatted(
                            cause.getClass().getSimpleName(),
                            service.failOpen() ? "let in unchecked" : "refused")));
  }

  /** A client error is the service's no. Only its own failure counts as no answer. */
  private static Future<Boolean> read(HttpClientResponse response) {
    int status = response.statusCode();
    return Bodies.read(response, LARGEST_ANSWER)
        .compose(
            body ->
                status >= 500
                    ? Future.failedFuture(new IOException("HTTP " + status))
                    : Future.succeededFuture(status == 200 && Json.parse(body).isTrue("valid")));
  }
}
