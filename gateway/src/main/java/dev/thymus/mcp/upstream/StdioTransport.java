package dev.thymus.mcp.upstream;

import dev.thymus.config.UpstreamConfig;
import dev.thymus.mcp.wire.LineReader;
import dev.thymus.mcp.wire.LineWriter;
import dev.thymus.mcp.wire.Message;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server that runs as a child process. */
final class StdioTransport implements Transport {
  private static final int GRACE_MILLIS = 500;
  private static final int LONGEST_LOG_LINE = 8_000;

  private final Surroundings around;
  private final Process child;
  private final LineWriter writer;
  private final Inbox inbox;
  private final Promise<Boolean> ended = Promise.promise();
  private volatile String lastComplaint = "";
  private boolean closing;

  StdioTransport(Surroundings around, String name, Process child, Inbox inbox) {
    this.around = around;
    this.child = child;
    this.inbox = inbox;
    writer = new LineWriter(name + " in", child.getOutputStream(), around.loop());
    LineReader.start(
        name + " out",
        child.getInputStream(),
        around.messageLimit(),
        around.loop(),
        frame -> inbox.received(frame, null),
        this::reportEnd);
    Thread.ofPlatform().name(name + " err").daemon().start(() -> copyComplaints(name));
    // A grandchild may hold the pipe open after the child has died.
    var _ = child.onExit().thenRun(() -> around.reaper().finish(child));
  }

  /** Starts the process. It blocks. */
  static Process launch(UpstreamConfig.Command command, Reaper reaper) throws IOException {
    if (!Files.isDirectory(command.folder())) {
      throw new IOException("its working folder " + command.folder() + " does not exist");
    }
    List<String> words = new ArrayList<>(command.words());
    words.set(0, locate(command).toString());
    ProcessBuilder builder = new ProcessBuilder(words).directory(command.folder().toFile());
    builder.environment().clear();
    builder.environment().putAll(command.environment());
    return reaper.start(builder);
  }

  /** The child's own PATH counts, not ours. */
  private static Path locate(UpstreamConfig.Command command) throws IOException {
    String program = command.words().getFirst();
    List<String> endings =
        List.of((command.environment().getOrDefault("PATHEXT", "") + ";").split(";", -1));
    return Stream.of(
            command
                .environment()
                .getOrDefault("PATH", command.environment().getOrDefault("Path", "/usr/bin:/bin"))
                .split(File.pathSeparator))
        .flatMap(
            folder ->
                endings.stream()
                    .map(ending -> command.folder().resolve(folder).resolve(program + ending)))
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "the command \""
                        + program
                        + "\" was not found or cannot be run; check command, or give its full path"
                        + (program.contains(" ") ? ", and put its arguments under args" : "")));
  }

  @Override
  public void send(Message message, @Nullable Flight flight) {
    if (flight != null && writer.congested()) {
      inbox.failed(
          flight,
          new UpstreamException(
              UpstreamException.Fate.NOT_SENT, "it has stopped reading its input"));
    } else {
      writer.write(message.toJson());
    }
  }

  @Override
  public Future<?> close() {
    if (!closing) {
      closing = true;
      List<ProcessHandle> family =
          Stream.concat(child.descendants(), Stream.of(child.toHandle())).toList();
      writer.close();
      Thread.ofVirtual().start(() -> end(family));
    }
    return ended.future();
  }

  /** As the specification has it: close the input, wait, terminate, wait, kill. */
  private void end(List<ProcessHandle> family) {
    try {
      child.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS);
      family.forEach(ProcessHandle::destroy);
      child.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      // Then there is no time to be polite.
    }
    family.forEach(ProcessHandle::destroyForcibly);
    around.loop().execute(() -> ended.complete(true));
  }

  private void reportEnd() {
    // The exit status and the last words on stderr follow the end of stdout by a moment.
    around
        .vertx()
        .setTimer(
            50,
            _ ->
                inbox.closed(
                    (child.isAlive()
                            ? "it closed its output"
                            : "it exited with status " + child.exitValue())
                        + (lastComplaint.isEmpty() ? "" : ": " + lastComplaint)));
  }

  private void copyComplaints(String name) {
    try (BufferedReader lines = child.errorReader(StandardCharsets.UTF_8)) {
      StringBuilder line = new StringBuilder();
      for (int c = lines.read(); c >= 0 || !line.isEmpty(); c = lines.read()) {
        if (c >= 0 && c != '\n') {
          line.append(line.length() < LONGEST_LOG_LINE ? String.valueOf((char) c) : "");
          continue;
        }
        String complaint = line.toString().strip();
        line.setLength(0);
        if (!complaint.isEmpty()) {
          lastComplaint = complaint;
          around.log().info("[" + name + "] " + complaint);
        }
      }
    } catch (IOException _) {
      // The child has gone.
    }
  }
}
