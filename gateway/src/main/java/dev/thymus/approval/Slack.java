package dev.thymus.approval;

import dev.thymus.json.Json;
import dev.thymus.log.Log;
import dev.thymus.log.Printable;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Posts notices to a Slack webhook, at most once a second, which is Slack's own limit. A notice
 * holds names only: arguments might be private, and Slack would fetch a link in them.
 */
public final class Slack {
  private static final int PAUSE_MILLIS = 1000;
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int MOST_LINES = 10;

  private final Vertx vertx;
  private final Supplier<String> webhook;
  private final Log log;
  private final List<String> waiting = new ArrayList<>();
  private int leftOut;
  private boolean pausing;
  private @Nullable HttpClient client;

  /** The webhook is "" when there is none. Use it on the event loop. */
  public Slack(Vertx vertx, Supplier<String> webhook, Log log) {
    this.vertx = vertx;
    this.webhook = webhook;
    this.log = log;
  }

  public void post(String notice) {
    if (webhook.get().isEmpty()) {
      return;
    }
    if (waiting.size() < MOST_LINES) {
      waiting.add(
          Printable.line(notice, 500)
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;"));
    } else {
      leftOut++;
    }
    if (!pausing) {
      flush();
    }
  }

  private void flush() {
    pausing = !waiting.isEmpty() && !webhook.get().isEmpty();
    if (!pausing) {
      return;
    }
    String text =
        String.join("\n", waiting) + (leftOut == 0 ? "" : "\n... and " + leftOut + " more.");
    waiting.clear();
    leftOut = 0;
    if (client == null) {
      client = vertx.createHttpClient();
    }
    Buffer body =
        Buffer.buffer(
            Json.object("text", text, "mrkdwn", false, "unfurl_links", false, "unfurl_media", false)
                .toBytes());
    client
        .request(
            new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(webhook.get())
                .setTimeout(TIMEOUT_MILLIS)
                .putHeader("Content-Type", "application/json"))
        .compose(request -> request.send(body))
        .expecting(HttpResponseExpectation.SC_SUCCESS)
        .onFailure(cause -> log.warn("Slack did not take a notice: " + cause.getMessage()));
    vertx.setTimer(PAUSE_MILLIS, _ -> flush());
  }
}
