package dev.thymus.http;

import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;

/** Reads server-sent events, as the HTML standard defines them, from chunks cut anywhere. */
public final class EventReader implements Handler<Buffer> {
  private static final int LONGEST_FIELD_NAME = 16;

  private final int limit;
  private final BiConsumer<String, byte[]> onEvent;
  private final Runnable onTooLarge;
  private ByteArrayOutputStream line = new ByteArrayOutputStream();
  private ByteArrayOutputStream data = new ByteArrayOutputStream();
  private String name = "";
  private String lastId = "";
  private long retryMillis = 1000;
  private boolean afterReturn;
  private boolean stopped;

  /** Events arrive with their name and data. After one that is past the limit, none do. */
  public EventReader(int limit, BiConsumer<String, byte[]> onEvent, Runnable onTooLarge) {
    this.limit = limit;
    this.onEvent = onEvent;
    this.onTooLarge = onTooLarge;
  }

  public String lastId() {
    return lastId;
  }

  /** How long the server wants a client to wait before it comes back. */
  public long retryMillis() {
    return retryMillis;
  }

  @Override
  public void handle(Buffer chunk) {
    byte[] bytes = chunk.getBytes();
    int start = 0;
    for (int i = 0; i < bytes.length && !stopped; i++) {
      if (bytes[i] == '\n' || bytes[i] == '\r') {
        if (bytes[i] == '\r' || !afterReturn) {
          append(bytes, start, i);
          endLine();
        }
        start = i + 1;
      }
      afterReturn = bytes[i] == '\r';
    }
    append(bytes, start, bytes.length);
  }

  private void append(byte[] bytes, int start, int end) {
    if (!stopped
        && (long) line.size() + data.size() + end - start > (long) limit + LONGEST_FIELD_NAME) {
      stopped = true;
      onTooLarge.run();
    }
    if (!stopped) {
      line.write(bytes, start, end - start);
    }
  }

  private void endLine() {
    byte[] text = line.toByteArray();
    line = new ByteArrayOutputStream();
    if (stopped) {
      return;
    } else if (text.length == 0) {
      dispatch();
      return;
    }
    int colon = 0;
    while (colon < text.length && text[colon] != ':') {
      colon++;
    }
    int value =
        Math.min(text.length, colon + (colon + 1 < text.length && text[colon + 1] == ' ' ? 2 : 1));
    switch (new String(text, 0, Math.min(colon, LONGEST_FIELD_NAME), StandardCharsets.UTF_8)) {
      case "data", "\uFEFFdata" -> {
        if (data.size() > 0) {
          data.write('\n');
        }
        data.write(text, value, text.length - value);
      }
      case "event", "\uFEFFevent" -> name = rest(text, value);
      case "id" -> lastId = rest(text, value);
      case "retry" ->
          retryMillis =
              rest(text, value).matches("\\d{1,9}")
                  ? Long.parseLong(rest(text, value))
                  : retryMillis;
      default -> {}
    }
  }

  private void dispatch() {
    byte[] bytes = data.toByteArray();
    String event = name.isEmpty() ? "message" : name;
    data = new ByteArrayOutputStream();
    name = "";
    if (bytes.length > 0) {
      onEvent.accept(event, bytes);
    }
  }

  private static String rest(byte[] text, int from) {
    return new String(text, from, text.length - from, StandardCharsets.UTF_8);
  }
}
