package dev.thymus.harness;

import dev.thymus.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A Thymus process. Over stdio, the test is its client. */
public final class Running {
  public final Process process;

  /** Every line of its standard output. */
  public final List<String> output = new CopyOnWriteArrayList<>();

  private final Path log;

  Running(Process process, Path log) {
    this.process = process;
    this.log = log;
    Thread.ofPlatform()
        .daemon()
        .start(() -> process.inputReader(StandardCharsets.UTF_8).lines().forEach(output::add));
  }

  public String log() {
    return Home.read(log);
  }

  /** The pattern's first group, once the log has it. */
  public String awaitLog(String pattern) {
    return Eventually.get(
        pattern + " in the log",
        () -> {
          boolean alive = process.isAlive();
          var found =
              Pattern.compile(pattern)
                  .matcher(log())
                  .results()
                  .findFirst()
                  .map(match -> match.group(match.groupCount()));
          if (found.isEmpty() && !alive) {
            throw new AssertionError("Thymus exited: " + log());
          }
          return found;
        });
  }

  public HttpAgent agent(String key) {
    return new HttpAgent(URI.create(awaitLog("MCP endpoint: (\\S+)")), key, List.of());
  }

  public void write(Object line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Json await(Predicate<Json> wanted) {
    return Eventually.get(
        "a message on stdout", () -> output.stream().map(Json::parse).filter(wanted).findFirst());
  }

  public Json answerTo(Object id) {
    return await(message -> Json.of(id).equals(message.get("id")) && message.get("method") == null);
  }

  public Json request(Object id, String method, Json params) {
    write(HttpAgent.request(id, method, params));
    return answerTo(id);
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  public void stop() {
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
  }
}
