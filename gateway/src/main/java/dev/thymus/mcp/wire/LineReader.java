package dev.thymus.mcp.wire;

import dev.thymus.http.Bodies;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one message a line on a thread of its own. A bad or oversized line costs only itself. */
public final class LineReader {
  private static final int CHUNK_BYTES = 64 << 10;
  private static final int CHUNKS_AHEAD = 4;

  private final InputStream in;
  private final int limit;
  private final Executor loop;
  private final Consumer<Frame> onFrame;
  private final Semaphore room = new Semaphore(CHUNKS_AHEAD);
  private ByteArrayOutputStream partial = new ByteArrayOutputStream();

  /** The start of a line that is past the limit. Of the rest, only its end is kept. */
  private byte @Nullable [] oversized;

  private LineReader(InputStream in, int limit, Executor loop, Consumer<Frame> onFrame) {
    this.in = in;
    this.limit = limit;
    this.loop = loop;
    this.onFrame = onFrame;
  }

  /** Both callbacks run on the loop, in order. */
  public static void start(
      String name,
      InputStream in,
      int limit,
      Executor loop,
      Consumer<Frame> onFrame,
      Runnable onEnd) {
    LineReader reader = new LineReader(in, limit, loop, onFrame);
    Thread.ofPlatform().name(name).daemon().start(() -> reader.run(onEnd));
  }

  private void run(Runnable onEnd) {
    try (InputStream stream = in) {
      byte[] chunk = new byte[CHUNK_BYTES];
      for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
        split(chunk, count);
      }
      split(new byte[] {'\n'}, 1);
    } catch (IOException _) {
      // A broken pipe is an end like any other.
    } finally {
      loop.execute(onEnd);
    }
  }

  private void split(byte[] chunk, int count) {
    List<Frame> frames = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < count; i++) {
      if (chunk[i] == '\n') {
        endLine(chunk, start, i, frames);
        start = i + 1;
      }
    }
    keep(chunk, start, count);
    if (!frames.isEmpty()) {
      // Waiting here slows a flooding writer down, where queueing would only use memory up.
      room.acquireUninterruptibly();
      loop.execute(
          () -> {
            room.release();
            frames.forEach(onFrame);
          });
    }
  }

  private void endLine(byte[] chunk, int start, int end, List<Frame> frames) {
    byte[] line;
    if (partial.size() == 0 && end - start <= limit) {
      line = Arrays.copyOfRange(chunk, start, end);
    } else {
      keep(chunk, start, end);
      line = partial.toByteArray();
      partial = new ByteArrayOutputStream();
    }
    if (oversized != null) {
      frames.add(
          Frame.Unreadable.of(
              oversized,
              line,
              new RpcException(
                  RpcException.INVALID_REQUEST,
                  "Invalid request: " + new Bodies.TooLargeException(limit).getMessage())));
      oversized = null;
    } else if (!isBlank(line)) {
      frames.add(Frame.parse(line));
    }
  }

  private void keep(byte[] chunk, int start, int end) {
    partial.write(chunk, start, end - start);
    if (partial.size() > (oversized == null ? limit : CHUNK_BYTES)) {
      byte[] held = partial.toByteArray();
      int edge = Math.min(held.length, Frame.Unreadable.EDGE_BYTES);
      oversized = oversized == null ? Arrays.copyOf(held, edge) : oversized;
      partial = new ByteArrayOutputStream();
      partial.write(held, held.length - edge, edge);
    }
  }

  private static boolean isBlank(byte[] line) {
    for (byte b : line) {
      if (!Character.isWhitespace(b)) {
        return false;
      }
    }
    return true;
  }
}
