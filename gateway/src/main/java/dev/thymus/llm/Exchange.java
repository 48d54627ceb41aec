package dev.thymus.llm;

import dev.thymus.config.Config;
import dev.thymus.genomes.Turn;
import dev.thymus.http.Bodies;
import dev.thymus.http.EventReader;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.reply.Frame;
import dev.thymus.llm.reply.ReplyReader;
import dev.thymus.llm.reply.ReplyWriter;
import dev.thymus.llm.reply.Stop;
import dev.thymus.provider.ModelException;
import dev.thymus.provider.Providers;
import dev.thymus.runner.Admission;
import dev.thymus.runner.ToolUse;
import dev.thymus.runner.Turns;
import dev.thymus.scan.reply.ReplyContext;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request that has been judged and recorded, from the provider back to the client. It ends once:
 * answered, refused or failed, and each is recorded before the client learns of it.
 */
final class Exchange {
  private static final int INLINE_BYTES = 64 << 10;

  /** Enough of a reply's start to know it again, however little a record holds. */
  private static final int KEPT_AT_LEAST = 1024;

  private final LlmDoor door;
  private final Inquiry inquiry;
  private final Turns.Begun begun;
  private final Turn turn;
  private final Outlet outlet;
  private final Upstream upstream;
  private final Minutes minutes;
  private final Screen screen;
  private final ReplyReader reader;
  private final int limit;

  /** Present when the reply is translated. */
  private final @Nullable ReplyWriter translator;

  private JsonObject edited = JsonObject.EMPTY;
  private JsonObject whole = JsonObject.EMPTY;
  private boolean reading = true;

  Exchange(LlmDoor door, Inquiry inquiry, Turns.Begun begun, Turn turn, Outlet outlet) {
    this.door = door;
    this.inquiry = inquiry;
    this.begun = begun;
    this.turn = turn;
    this.outlet = outlet;
    Config config = door.runner.config();
    limit = config.serving().maxMessageBytes();
    upstream = new Upstream(door, inquiry, outlet);
    ReplyWriter writer = inquiry.translated() ? newWriter() : null;
    translator = writer;
    ReplyContext context = inquiry.replyContext(door, turn, begun.flagged());
    screen =
        new Screen(
            () ->
                door.runner
                    .checkpoint()
                    .watch(
                        begun.origin().principal(),
                        context,
                        door.runner.ledger().clock().instant()),
            inquiry.streamed() ? Math.max(KEPT_AT_LEAST, config.storage().recordedBytes()) : limit,
            writer != null && inquiry.streamed() ? writer::text : _ -> {});
    reader =
        ReplyReader.of(
            inquiry.providersProtocol,
            inquiry.body,
            screen,
            writer == null ? outlet::send : _ -> {});
    minutes = new Minutes(door, inquiry, begun, turn, screen, reader);
  }

  void start() {
    outlet.header("x-thymus-interaction", turn.interaction());
    outlet.onLeaving(() -> fail(ModelException.clientLeft()));
    edited = inquiry.edited(begun);
    if (begun.refused()) {
      reading = false;
      refuse(Actions.refusal(begun.verdict()));
      return;
    }
    inquiry.tell(turn, door);
    door.work(
            inquiry.bytes > LlmEndpoint.INLINE_BYTES,
            () -> inquiry.outgoing(edited, turn.prompt(), minutes.counted()).toBytes())
        .compose(body -> upstream.send(body, this::receive))
        .onComplete(
            _ -> {
              if (outlet.left()) {
                fail(ModelException.clientLeft());
              }
            },
            this::fail);
  }

  private void receive(HttpClientResponse response) {
    String type = response.getHeader(HttpHeaders.CONTENT_TYPE);
    int status = response.statusCode();
    if (status == 200
        && inquiry.streamed()
        && type != null
        && type.startsWith(Responses.EVENT_STREAM)) {
      stream(response);
      return;
    }
    Bodies.read(response, limit)
        .onComplete(
            body -> {
              if (status != 200 || inquiry.request.counting()) {
                relay(status, type, body);
              } else if (inquiry.streamed()) {
                fail(new IllegalStateException("it did not stream its reply"));
              } else if (stopReading()) {
                door.work(body.length > INLINE_BYTES, () -> readWhole(body))
                    .onComplete(this::judge, this::failed);
              }
            },
            this::fail);
  }

  private JsonObject readWhole(byte[] body) {
    if (!(Json.parse(body) instanceof JsonObject reply)
        || reply.get("error") instanceof JsonObject) {
      throw upstream.error(200, body);
    }
    return reader.whole(reply);
  }

  private void stream(HttpClientResponse response) {
    outlet.beginStream();
    EventReader events =
        new EventReader(
            limit,
            (name, data) -> step(() -> reader.accept(name, data)),
            () -> fail(new Bodies.TooLargeException(limit)));
    response
        .exceptionHandler(this::fail)
        .endHandler(_ -> step(() -> reader.close(false)))
        .handler(
            chunk -> {
              events.handle(chunk);
              outlet.flush();
              if (reading) {
                outlet.pace(response);
              }
            });
  }

  private void step(Runnable read) {
    if (!reading) {
      return;
    }
    try {
      read.run();
    } catch (RuntimeException e) {
      fail(e);
    }
    long written = translator == null ? 0 : screen.characters();
    if (reader.kept() + screen.gathered() + written > limit) {
      fail(new Bodies.TooLargeException(limit));
    } else if ((screen.stopped() || reader.ended()) && stopReading()) {
      if (!reader.ended()) {
        upstream.cancel();
      }
      judge(JsonObject.EMPTY);
    }
  }

  private void judge(JsonObject body) {
    whole = body;
    if (translator != null) {
      screen.identifyCalls();
    }
    actions(screen.stopped() ? List.of() : screen.calls())
        .onComplete(
            refusal -> {
              if (screen.stopped()) {
                refuse(Actions.refusal(screen.verdict()));
              } else if (refusal.isPresent()) {
                refuse(refusal.get());
              } else if (outlet.left()) {
                failed(ModelException.clientLeft());
              } else {
                minutes.answered().onComplete(_ -> answer(), outlet::fail);
              }
            },
            this::failed);
  }

  private Future<Optional<Admission.Refused>> actions(List<ToolUse> calls) {
    if (begun.request().searches() && !(screen.released().isEmpty() && calls.isEmpty())) {
      screen.ran("web_search", Json.of(screen.released()));
    }
    return new Actions(door.runner, begun, outlet).judge(screen.results(), calls);
  }

  private void answer() {
    JsonObject gsep =
        minutes.gsep(
            screen.verdict().rulings().isEmpty() ? begun.verdict() : screen.verdict(), null);
    if (!inquiry.streamed()) {
      JsonObject reply =
          translator == null
              ? whole
              : translator.whole(screen.released(), screen.calls(), reader.stop(), reader.usage());
      outlet.answer(reply.with("gsep", gsep));
      return;
    } else if (translator == null) {
      reader.release(last -> last.with("gsep", gsep));
    } else {
      translator.finish(
          screen.calls(), reader.stop(), reader.usage(), last -> last.with("gsep", gsep));
    }
    outlet.endStream();
  }

  /** In the protocol's own way, as an ordinary reply, which no SDK retries. */
  private void refuse(Admission.Refused refusal) {
    boolean streaming = inquiry.streamed() && upstream.asked();
    ReplyWriter writer =
        translator != null ? translator : streaming ? reader.takeOver(outlet::send) : newWriter();
    String before = screen.stopped() && !streaming ? "" : screen.released();
    String notice = (before.isEmpty() ? "" : "\n\n") + "[" + refusal.message() + "]";
    // Clients answer a reply that ran out of tokens by allowing more, and a refusal by giving up.
    boolean cutOff =
        reader.stop() == Stop.LENGTH && refusal.verdict().rule().equals(Actions.MALFORMED);
    Stop stop = cutOff ? Stop.LENGTH : Stop.REFUSED;
    minutes
        .refused(writer.id(), edited, before + notice)
        .onComplete(
            _ -> {
              JsonObject gsep =
                  minutes.gsep(
                      refusal.verdict(),
                      refusal.approval() == null ? null : refusal.approval().id());
              if (inquiry.streamed()) {
                writer.text(notice);
                writer.finish(List.of(), stop, reader.usage(), last -> last.with("gsep", gsep));
                outlet.endStream();
              } else {
                outlet.answer(
                    writer
                        .whole(before + notice, List.of(), stop, reader.usage())
                        .with("gsep", gsep));
              }
            },
            outlet::fail);
  }

  /** An error, which SDKs know best in the provider's own words, or a count of tokens. */
  private void relay(int status, @Nullable String type, byte[] body) {
    if (stopReading()) {
      minutes
          .failed("HTTP " + status, false)
          .onComplete(
              _ -> {
                if (inquiry.translated() || (status != 200 && status < 400)) {
                  outlet.fail(upstream.error(status, body));
                } else {
                  outlet.relay(status, type, body);
                }
              });
    }
  }

  private void fail(Throwable cause) {
    if (stopReading()) {
      upstream.cancel();
      // The client may keep the text so far, and with it whatever the provider's tools brought in.
      actions(List.of()).onComplete(_ -> failed(cause));
    }
  }

  private void failed(Throwable cause) {
    ModelException failure = Providers.broken(inquiry.route, cause);
    Frame report = inquiry.streamed() && translator == null ? reader.failure() : null;
    minutes
        .failed(failure.code(), upstream.asked())
        .onComplete(
            _ -> {
              if (report == null) {
                outlet.fail(failure);
              } else {
                outlet.fail(report);
              }
            });
  }

  /** True only the first time. */
  private boolean stopReading() {
    boolean was = reading;
    reading = false;
    return was;
  }

  private ReplyWriter newWriter() {
    return ReplyWriter.of(inquiry.protocol, inquiry.body, inquiry.route.model(), outlet::send);
  }
}
