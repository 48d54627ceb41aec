package dev.thymus.lab.bench;

import dev.thymus.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sends one workload with wrk, which checks every reply. No serial number is used twice. */
final class Wrk {
  /** What one run saw. */
  record Run(long replies, double perSecond, long medianMicros) {}

  private final Path script;
  private final Workload workload;
  private long sent;
  private long replies;

  Wrk(Path root, Workload workload) {
    this.script = root.resolve("lab/peers/load.lua");
    this.workload = workload;
  }

  /** Fails on any wrong reply or lost request, since a fast wrong answer measures nothing. */
  Run run(int connections, int seconds) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("wrk", "--threads=1", "--timeout=10s"));
    command.addAll(List.of("--connections=" + connections, "--duration=" + seconds + "s"));
    workload.headers().forEach((name, value) -> command.add("--header=" + name + ": " + value));
    command.addAll(List.of("--script=" + script, workload.url().toString(), "--"));
    command.addAll(List.of(Long.toString(sent), workload.body()));
    command.addAll(workload.markers());

    List<String> lines = Service.output(new ProcessBuilder(command)).lines().toList();
    Json summary = Json.parse(lines.getLast());
    long answered = summary.whole("replies", 0);
    if (answered == 0 || summary.whole("wrong", 0) + summary.whole("lost", 0) > 0) {
      throw new IOException("replies were wrong or missing:\n" + String.join("\n", lines));
    }
    sent = summary.whole("sent", 0);
    replies += answered;
    return new Run(
        answered, answered * 1e6 / summary.whole("micros", 1), summary.whole("median", 0));
  }

  /** The right replies of all runs so far. */
  long replies() {
    return replies;
  }
}
