package dev.thymus.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.ReadStream;
import java.util.ArrayList;
import java.util.List;

/** Reads a whole body, up to a limit. */
public final class Bodies {
  private Bodies() {}

  /** The body is larger than the limit. */
  public static final class TooLargeException extends RuntimeException {
    public TooLargeException(int limit) {
      super(
          "the message is larger than the limit of " + limit + " bytes (max_message_mb)",
          null,
          false,
          false);
    }
  }

  /** Fails as soon as the limit is passed, and lets the rest run to waste. */
  public static Future<byte[]> read(ReadStream<Buffer> stream, int limit) {
    Promise<byte[]> body = Promise.promise();
    List<Buffer> chunks = new ArrayList<>(2);
    long[] size = {0};
    stream.exceptionHandler(body::tryFail);
    stream.handler(
        chunk -> {
          size[0] += chunk.length();
          if (size[0] <= limit) {
            chunks.add(chunk);
          } else if (body.tryFail(new TooLargeException(limit))) {
            chunks.clear();
          }
        });
    stream.endHandler(_ -> body.tryComplete(join(chunks)));
    return body.future();
  }

  private static byte[] join(List<Buffer> chunks) {
    int size = 0;
    for (Buffer chunk : chunks) {
      size += chunk.length();
    }
    byte[] whole = new byte[size];
    int at = 0;
    for (Buffer chunk : chunks) {
      chunk.getBytes(whole, at);
      at += chunk.length();
    }
    return whole;
  }
}
