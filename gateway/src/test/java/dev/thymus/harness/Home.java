package dev.thymus.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thymus.cli.Host;
import dev.thymus.cli.Main;
import dev.thymus.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A temporary home folder with a configuration, and the Thymus processes that run on it. They
 * inherit no variable.
 */
public final class Home implements AutoCloseable {
  public final Path folder;
  public final Path config;
  public final Map<String, String> environment = new HashMap<>();
  private final List<Running> running = new ArrayList<>();

  /** What a command did. */
  public record Ran(int status, String out, String err) {
    public List<Json> lines() {
      assertThat(status).as(err).isLessThan(2);
      return out.lines().map(Json::parse).toList();
    }
  }

  public Home(Path folder) {
    this.folder = folder;
    config = folder.resolve("gateway.yaml");
    environment.putAll(
        Map.of(
            "HOME",
            folder.toString(),
            "PATH",
            "/usr/bin:/bin",
            "OLLAMA_HOST",
            "http://127.0.0.1:9"));
  }

  /** Writes the file, on free ports unless it names its own. */
  public Home configure(String yaml) {
    try {
      Files.writeString(
          config,
          (yaml.contains("listen:") ? "" : "listen: 127.0.0.1:0\nadmin_listen: 127.0.0.1:0\n")
              + yaml);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The settings, for use inside braces, of a {@link SampleServer} on stdio. */
  public String sample(String name, String... quirks) {
    List<String> words = new ArrayList<>(java(SampleServer.class));
    words.add(journal(name).toString());
    words.addAll(List.of(quirks));
    return "name: %s, command: %s, args: %s"
        .formatted(name, Json.of(words.getFirst()), Json.of(words.subList(1, words.size())));
  }

  public Path journal(String upstream) {
    return folder.resolve(upstream + ".journal");
  }

  /** The messages of a method that the upstream has been sent. */
  public List<Json> received(String upstream, String method) {
    return read(journal(upstream))
        .lines()
        .filter(line -> line.endsWith("}"))
        .map(Json::parse)
        .filter(message -> method.equals(message.text("method")))
        .toList();
  }

  /** How often the upstream was called with the text anywhere in the call. */
  public long callsWith(String upstream, String text) {
    return received(upstream, "tools/call").stream()
        .filter(call -> call.toString().contains(text))
        .count();
  }

  public Ran command(String... args) {
    return commandWithInput("", args);
  }

  public Ran commandWithInput(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Host host =
        new Host(
            environment,
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            new PrintStream(out, true, StandardCharsets.UTF_8),
            new PrintStream(err, true, StandardCharsets.UTF_8),
            false);
    int status =
        Main.run(
            Stream.concat(Stream.of(args), Stream.of("--config", config.toString())).toList(),
            host);
    return new Ran(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  public String key(String principal) {
    Ran ran = command("keygen", "--name", principal);
    assertThat(ran.status()).as(ran.err()).isZero();
    return ran.out().strip();
  }

  public List<Json> audit(String... filters) {
    return command(
            Stream.concat(Stream.of("audit", "--json", "--limit", "0"), Stream.of(filters))
                .toArray(String[]::new))
        .lines();
  }

  /** Starts {@code thymus run} with any further flags, in a process of its own. */
  public Running start(String... flags) {
    List<String> words = new ArrayList<>(java(Main.class));
    words.add("run");
    words.addAll(List.of(flags));
    words.addAll(List.of("--config", config.toString()));
    Path log = folder.resolve("log-" + running.size());
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(folder.toFile()).redirectError(log.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      running.add(new Running(builder.start(), log));
      return running.getLast();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    running.forEach(Running::stop);
  }

  static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> java(Class<?> main) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-Xshare:auto",
        "--enable-native-access=ALL-UNNAMED",
        "--sun-misc-unsafe-memory-access=allow",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
  }
}
