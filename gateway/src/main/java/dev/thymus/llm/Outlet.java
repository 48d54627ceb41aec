package dev.thymus.llm;

import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.genomes.GenomeException;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.llm.reply.Frame;
import dev.thymus.llm.reply.ReplyWriter;
import dev.thymus.provider.ModelException;
import dev.thymus.provider.Providers;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.streams.ReadStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The client's end of one request. */
final class Outlet {
  /** Well within the minute after which proxies give a silent stream up. */
  private static final long KEEP_ALIVE_MILLIS = 10_000;

  private static final int QUEUE_BYTES = 32 << 10;
  private static final long NO_TIMER = -1;

  private final LlmDoor door;
  private final HttpServerResponse response;
  private final Protocol protocol;
  private @Nullable Buffer pending;
  private long timer = NO_TIMER;
  private boolean wrote;

  Outlet(LlmDoor door, HttpServerResponse response, Protocol protocol) {
    this.door = door;
    this.response = response;
    this.protocol = protocol;
  }

  boolean left() {
    return response.closed();
  }

  void onLeaving(Runnable action) {
    response.closeHandler(
        _ -> {
          stopTimer();
          action.run();
        });
  }

  void header(CharSequence name, CharSequence value) {
    if (Responses.isOpen(response) && !response.headWritten()) {
      response.putHeader(name, value);
    }
  }

  /** From now on, silence is broken with comments: a call may be held for a long time. */
  void beginStream() {
    if (Responses.isOpen(response)) {
      response.setWriteQueueMaxSize(QUEUE_BYTES);
      timer =
          door.vertx.setPeriodic(
              KEEP_ALIVE_MILLIS,
              _ -> {
                if (!wrote && Responses.isOpen(response) && !response.writeQueueFull()) {
                  Responses.keepAlive(response);
                }
                wrote = false;
              });
    }
  }

  /** Frames wait for {@link #flush}, so that those which came together leave together. */
  void send(Frame frame) {
    pending = pending == null ? Buffer.buffer(512) : pending;
    frame.appendTo(pending);
  }

  /** Stops the source for as long as the client does not read. */
  void pace(ReadStream<Buffer> source) {
    if (Responses.isOpen(response) && response.writeQueueFull()) {
      source.pause();
      response.drainHandler(_ -> source.resume());
    }
  }

  void endStream() {
    flush();
    stopTimer();
    if (Responses.isOpen(response)) {
      response.end();
    }
  }

  void answer(Json body) {
    Responses.json(response, 200, body);
  }

  /** A provider's own answer, which may not repeat a key. */
  void relay(int status, @Nullable String type, byte[] body) {
    String text = new String(body, StandardCharsets.UTF_8);
    header(HttpHeaders.CONTENT_TYPE, Objects.requireNonNullElse(type, "application/json"));
    if (Responses.isOpen(response)) {
      response.setStatusCode(status).end(withoutKeys(text));
    }
  }

  /** Breaks a stream off with a provider's own report. */
  void fail(Frame report) {
    send(new Frame(report.name(), report.data().mapText(this::withoutKeys)));
    endStream();
  }

  void fail(Throwable cause) {
    ModelException failure = explained(cause);
    String message = withoutKeys(String.valueOf(failure.getMessage()));
    String code = withoutKeys(failure.code());
    if (response.headWritten() || pending != null) {
      fail(ReplyWriter.failure(protocol, code, message));
      return;
    }
    stopTimer();
    if (failure.code().equals(Providers.NONE_SET)) {
      header("x-should-retry", "false");
    }
    Responses.json(
        response, failure.status(), ReplyWriter.error(protocol, failure.status(), code, message));
  }

  private ModelException explained(Throwable cause) {
    if (cause instanceof ModelException known) {
      return known;
    } else if (cause instanceof GenomeException genome) {
      return new ModelException(
          genome.rule().equals("genome.invalid") ? 400 : 403,
          genome.rule(),
          String.valueOf(genome.getMessage()));
    }
    door.log.fault(cause);
    return new ModelException(
        503,
        "audit.unavailable",
        "This could not be checked and recorded, so it is withheld: %s. An operator should check Thymus's log and data folder."
            .formatted(cause.getMessage()));
  }

  void flush() {
    if (pending != null) {
      Responses.write(response, pending);
      pending = null;
      wrote = true;
    }
  }

  private String withoutKeys(String text) {
    return door.runner.config().credentials().redact(text);
  }

  private void stopTimer() {
    if (timer != NO_TIMER) {
      door.vertx.cancelTimer(timer);
      timer = NO_TIMER;
    }
  }
}
