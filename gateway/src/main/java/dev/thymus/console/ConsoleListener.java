package dev.thymus.console;

import dev.thymus.config.Address;
import dev.thymus.config.UsageException;
import dev.thymus.http.Bodies;
import dev.thymus.http.Listeners;
import dev.thymus.log.Log;
import dev.thymus.store.Store;
import dev.thymus.store.Tokens;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.RequestOptions;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;

/**
 * Gets a console listening for this store. If another process on the same store holds the port, its
 * console is shared, and taken over when that process ends.
 */
public final class ConsoleListener {
  private static final String PROOF_PATH = "/proof";
  private static final String ADDRESS = "console_url";
  private static final int TAKE_OVER_MILLIS = 1000;
  private static final int PROOF_SECONDS = 3;

  private final Vertx vertx;
  private final Store store;
  private final Log log;
  private volatile Address address;

  public ConsoleListener(Vertx vertx, Store store, Address address, Log log) {
    this.vertx = vertx;
    this.store = store;
    this.address = address;
    this.log = log;
  }

  /** Where the console is, or is to be. */
  public Address address() {
    return address;
  }

  /**
   * Completes with whether this process serves the console itself.
   *
   * @param anyPort whether to take a free port when another program holds the configured one
   */
  public Future<Boolean> start(Handler<HttpServerRequest> console, boolean anyPort) {
    return listen(console)
        .recover(
            cause ->
                isOurs(address.url())
                    .compose(
                        shared -> {
                          if (shared) {
                            takeOverLater(console);
                            return Future.succeededFuture(false);
                          } else if (anyPort && cause instanceof UsageException) {
                            log.warn(
                                cause.getMessage() + " The console takes a free port instead.");
                            address = address.withPort(0);
                            return listen(console);
                          }
                          return Future.failedFuture(cause);
                        }));
  }

  /** The URL of a console that is running on this store, or "". */
  public Future<String> findRunning() {
    String url = store.read(sql -> sql.meta(ADDRESS));
    return url.isEmpty()
        ? Future.succeededFuture("")
        : isOurs(url).map(running -> running ? url : "");
  }

  private Future<Boolean> listen(Handler<HttpServerRequest> console) {
    return Listeners.open(vertx, address, "admin_listen", request -> serve(request, console))
        .compose(
            server -> {
              address = address.withPort(server.actualPort());
              return store.change(sql -> sql.setMeta(ADDRESS, address.url()));
            });
  }

  private void serve(HttpServerRequest request, Handler<HttpServerRequest> console) {
    if (PROOF_PATH.equals(request.path())) {
      request.response().end(proof(address.port() + " " + request.query()));
    } else {
      console.handle(request);
    }
  }

  private void takeOverLater(Handler<HttpServerRequest> console) {
    vertx.setTimer(TAKE_OVER_MILLIS, _ -> listen(console).onFailure(_ -> takeOverLater(console)));
  }

  /**
   * Only a process with our master key can answer, so no sign-in link is handed to a stranger on
   * the port.
   */
  private Future<Boolean> isOurs(String url) {
    String challenge = Tokens.random(16);
    RequestOptions options =
        new RequestOptions().setAbsoluteURI(url + PROOF_PATH + "?" + challenge);
    HttpClient client = vertx.createHttpClient();
    return client
        .request(options)
        .compose(request -> request.send().compose(response -> Bodies.read(response, 1024)))
        .timeout(PROOF_SECONDS, TimeUnit.SECONDS)
        .map(
            answer ->
                new String(answer, StandardCharsets.UTF_8)
                    .equals(proof(options.getPort() + " " + challenge)))
        .otherwise(false)
        .onComplete(_ -> client.close());
  }

  private String proof(String challenge) {
    return store.key().sign("console proof", challenge);
  }
}
