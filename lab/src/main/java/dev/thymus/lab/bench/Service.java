package dev.thymus.lab.bench;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A process under measurement. Its figures cover all its threads and none of its children. */
final class Service implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final Duration CLOCK_TICK = Duration.ofMillis(10);

  private final Process process;
  private final Path log;
  private final Thread onInterrupt = new Thread(this::stop);

  /** Starts the process, with all its output going to the log. */
  Service(ProcessBuilder command, Path log) throws IOException {
    this.process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    this.log = log;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** For a program that cannot report a port of its own choosing. */
  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Runs a command to its end and returns what it wrote to stdout. */
  static String output(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = process.inputReader().readAllAsString();
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed: " + output);
    }
    return output;
  }

  long pid() {
    return process.pid();
  }

  /** Waits for the pattern to appear in the log, and returns its first group. */
  String awaitLog(Pattern pattern) throws IOException, InterruptedException {
    return await(() -> pattern.matcher(Files.readString(log)).results().findFirst()).group(1);
  }

  void awaitPort(int port) throws IOException, InterruptedException {
    await(
        () -> {
          try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return Optional.of(port);
          } catch (ConnectException notYet) {
            return Optional.empty();
          }
        });
  }

  /** User and system time so far. */
  Duration cpu() throws IOException {
    String stat = proc("stat");
    // The command's name comes second, in brackets, and may hold spaces.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
    return CLOCK_TICK.multipliedBy(Long.parseLong(fields[11]) + Long.parseLong(fields[12]));
  }

  /** The most memory that was ever resident at once. */
  double peakMegabytes() throws IOException {
    MatchResult peak =
        Pattern.compile("VmHWM:\\s*(\\d+)").matcher(proc("status")).results().toList().getFirst();
    return Long.parseLong(peak.group(1)) / 1024.0;
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    stop();
  }

  private void stop() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroy();
    process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private String proc(String file) throws IOException {
    return Files.readString(Path.of("/proc", Long.toString(pid()), file));
  }

  private interface Probe<T> {
    Optional<T> attempt() throws IOException;
  }

  private <T> T await(Probe<T> probe) throws IOException, InterruptedException {
    Instant limit = Instant.now().plus(START_LIMIT);
    while (process.isAlive() && Instant.now().isBefore(limit)) {
      Optional<T> found = probe.attempt();
      if (found.isPresent()) {
        return found.get();
      }
      Thread.sleep(20);
    }
    throw new IOException("the process did not start serving:\n" + Files.readString(log));
  }
}
