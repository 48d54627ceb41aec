package dev.thymus.mcp.wire;

import dev.thymus.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes one message a line on a thread of its own, so that a slow reader never stalls the event
 * loop.
 */
public final class LineWriter {
  private static final long CONGESTED_BYTES = 16 << 20;

  private final Executor loop;
  private final BlockingQueue<List<byte[]>> queue = new LinkedBlockingQueue<>();
  private final AtomicLong backlog = new AtomicLong();
  private final Thread thread;
  private List<byte[]> gathered = new ArrayList<>();

  /** Use it on the loop. */
  public LineWriter(String name, OutputStream out, Executor loop) {
    this.loop = loop;
    thread = Thread.ofPlatform().name(name).daemon().start(() -> run(out));
  }

  /** Lines written in one turn of the loop go out together, for one wake-up and one system call. */
  public void write(Json message) {
    if (!thread.isAlive()) {
      return;
    }
    byte[] line = message.toBytes();
    backlog.addAndGet(line.length);
    gathered.add(line);
    if (gathered.size() == 1) {
      loop.execute(this::handOver);
    }
  }

  /** Whether the reader is so far behind that nothing optional should be added. */
  public boolean congested() {
    return backlog.get() > CONGESTED_BYTES;
  }

  /** Closes the stream once everything is written. */
  public void close() {
    handOver();
    queue.add(List.of());
  }

  /** Blocks until {@link #close} has taken effect, or the time is up. */
  public void awaitClosed(Duration patience) throws InterruptedException {
    thread.join(patience.toMillis());
  }

  private void handOver() {
    if (!gathered.isEmpty()) {
      queue.add(gathered);
      gathered = new ArrayList<>();
    }
  }

  private void run(OutputStream raw) {
    try (OutputStream out = new BufferedOutputStream(raw, 32 << 10)) {
      for (List<byte[]> lines = queue.take(); !lines.isEmpty(); lines = queue.take()) {
        for (byte[] line : lines) {
          out.write(line);
          out.write('\n');
          backlog.addAndGet(-line.length);
        }
        if (queue.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException _) {
      // The other side has gone, which its reader will report.
    }
  }
}
