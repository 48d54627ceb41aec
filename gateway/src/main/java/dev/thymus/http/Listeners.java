package dev.thymus.http;

import dev.thymus.config.Address;
import dev.thymus.config.UsageException;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;

/** Opens HTTP listeners. */
public final class Listeners {
  private static final int LARGEST_HEADERS = 32 << 10;

  private Listeners() {}

  /** Fails with a {@link UsageException} that names the setting to change. */
  public static Future<HttpServer> open(
      Vertx vertx, Address address, String setting, Handler<HttpServerRequest> handler) {
    HttpServerOptions options =
        new HttpServerOptions()
            .setHandle100ContinueAutomatically(true)
            .setHttp2ClearTextEnabled(false)
            .setMaxHeaderSize(LARGEST_HEADERS)
            .setMaxChunkSize(64 << 10)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    return vertx
        .createHttpServer(options)
        .requestHandler(handler)
        .exceptionHandler(_ -> {})
        .listen(address.port(), address.host())
        .recover(
            cause -> {
              String reason = String.valueOf(cause.getMessage());
              String problem = reason.contains("in use") ? "the port is already in use" : reason;
              return Future.failedFuture(
                  new UsageException(
                      "cannot listen on %s: %s. Stop what holds it, or change %s."
                          .formatted(address, problem, setting),
                      cause));
            });
  }
}
