package dev.thymus.mcp.upstream;

import dev.thymus.log.Log;
import dev.thymus.runner.Runner;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What all upstreams share. */
final class Surroundings {
  /**
   * Shorter than common servers' own idle limits, so that a call is not sent down a closing
   * connection.
   */
  private static final int KEEP_ALIVE_SECONDS = 3;

  private static final int CONNECTIONS_PER_SERVER = 2048;

  private final Vertx vertx;
  private final Executor loop;
  private final Runner runner;
  private final Log log;
  private final Reaper reaper = new Reaper();
  private final Set<String> warned = new HashSet<>();
  private @Nullable HttpClient http;

  Surroundings(Vertx vertx, Executor loop, Runner runner, Log log) {
    this.vertx = vertx;
    this.loop = loop;
    this.runner = runner;
    this.log = log;
  }

  Vertx vertx() {
    return vertx;
  }

  Executor loop() {
    return loop;
  }

  Runner runner() {
    return runner;
  }

  Log log() {
    return log;
  }

  Reaper reaper() {
    return reaper;
  }

  void warnOnce(String warning) {
    if (warned.size() < 1000 && warned.add(warning)) {
      log.warn(warning);
    }
  }

  int messageLimit() {
    return runner.config().serving().maxMessageBytes();
  }

  HttpClient http() {
    if (http == null) {
      http =
          vertx.createHttpClient(
              new HttpClientOptions()
                  .setConnectTimeout(10_000)
                  .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                  .setMaxChunkSize(64 << 10),
              new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_SERVER));
    }
    return http;
  }
}
