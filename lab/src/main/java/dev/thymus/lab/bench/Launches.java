package dev.thymus.lab.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Times Thymus over stdio, from its launch to its first reply and to its first tool result. */
final class Launches {
  /** Milliseconds since the launch. */
  record Timing(long firstReply, long firstResult) {}

  private Launches() {}

  /** The medians. One launch before them creates the data folder and is left out. */
  static Timing median(Installation thymus, int count) throws IOException, InterruptedException {
    launch(thymus);
    List<Timing> timings = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      timings.add(launch(thymus));
    }
    return new Timing(median(timings, Timing::firstReply), median(timings, Timing::firstResult));
  }

  private static long median(List<Timing> timings, ToLongFunction<Timing> figure) {
    return timings.stream().mapToLong(figure).sorted().toArray()[timings.size() / 2];
  }

  private static Timing launch(Installation thymus) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = thymus.command("run", "--stdio").redirectError(thymus.log().toFile()).start();
    try (BufferedReader replies = process.inputReader(StandardCharsets.UTF_8);
        PrintStream requests =
            new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8)) {
      requests.println(Notes.INITIALIZE);
      expect(replies, "\"protocolVersion\"");
      long firstReply = (System.nanoTime() - start) / 1_000_000;
      requests.println(Notes.INITIALIZED);
      requests.println(Notes.call(Notes.READ, "1"));
      expect(replies, "End of note 1.");
      return new Timing(firstReply, (System.nanoTime() - start) / 1_000_000);
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  private static void expect(BufferedReader replies, String text) throws IOException {
    String reply = replies.lines().filter(line -> line.contains("\"id\"")).findFirst().orElse("");
    if (!reply.contains(text)) {
      throw new IOException("expected " + text + " over stdio, but got: " + reply);
    }
  }
}
