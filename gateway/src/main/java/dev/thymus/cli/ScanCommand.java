package dev.thymus.cli;

import dev.thymus.config.UsageException;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.json.MalformedJsonException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Scan text from files or standard input. Exit status 1 means that something was blocked.")
final class ScanCommand implements Callable<Integer> {
  private static final int LARGEST_BYTES = 32 << 20;

  private final ThymusCommand top;
  private int status;

  @Parameters(
      index = "0",
      paramLabel = "input|output|actions|secrets",
      description =
          "Injection in text for a model; threats in a model's reply; harmful commands; credentials.")
  Scanning.Kind kind = Scanning.Kind.INPUT;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "UTF-8 files; - or none is standard input.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--jsonl",
      description =
          "Read {id, text, channel?, language?} a line, and write {id, blocked, findings} a line.")
  boolean lines;

  @Option(names = "--json", description = "Write {id, blocked, findings} for each file.")
  boolean json;

  @Option(
      names = "--channel",
      description =
          "For input: user (the default), external (pages, mail, files, results) or tool_description.")
  String channel = "user";

  @Option(
      names = "--language",
      description = "For actions: shell, sql, powershell and others. By default, any.")
  String language = "";

  ScanCommand(ThymusCommand top) {
    this.top = top;
  }

  @Override
  public Integer call() {
    Scanning scanning = new Scanning(kind);
    for (String file : files.isEmpty() ? List.of("-") : files) {
      String name = file.equals("-") ? "stdin" : file;
      try (InputStream in =
          file.equals("-") ? top.host.in() : Files.newInputStream(Path.of(file))) {
        if (lines) {
          scanLines(
              scanning,
              name,
              new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder())));
        } else {
          scanWhole(scanning, name, in.readNBytes(LARGEST_BYTES + 1));
        }
      } catch (InvalidPathException e) {
        fail(name + ": not a usable file name; if it is not ASCII, set LANG to a UTF-8 locale");
      } catch (IOException e) {
        fail(
            name
                + ": "
                + (e instanceof CharacterCodingException
                    ? "not UTF-8 text; save it as UTF-8"
                    : e instanceof NoSuchFileException
                        ? "there is no such file"
                        : "cannot be read: " + e.getMessage()));
      }
    }
    return status;
  }

  private void scanWhole(Scanning scanning, String name, byte[] bytes)
      throws CharacterCodingException {
    if (bytes.length > LARGEST_BYTES) {
      fail(name + ": larger than the limit of 32 MB");
      return;
    }
    String text =
        withoutMark(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    JsonObject report =
        note(
            Json.object("id", name)
                .withAll(
                    scanning.scan(
                        Json.object("text", text, "channel", channel, "language", language))));
    if (json) {
      Table.printJson(top.host.out(), report);
      return;
    }
    int line = 1;
    int counted = 0;
    for (Json finding : report.list("findings")) {
      for (int start = (int) finding.whole("start", 0);
          counted < Math.min(start, text.length());
          counted++) {
        line += text.charAt(counted) == '\n' ? 1 : 0;
      }
      top.say(
          "%s:%d: %s [%s] %s"
              .formatted(
                  name,
                  line,
                  finding.text("rule", ""),
                  finding.text("risk", finding.text("category", "")),
                  finding.text("reason", "")));
    }
    top.say(
        name
            + ": "
            + (report.isTrue("blocked")
                ? "blocked"
                : report.list("findings").isEmpty() ? "clean" : "not blocked"));
  }

  /**
   * A line that cannot be read is answered as blocked, so that the lines still pair up and none
   * passes for clean.
   */
  private void scanLines(Scanning scanning, String name, BufferedReader reader) throws IOException {
    int number = 0;
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      Json id = Json.of(++number);
      try {
        if (!withoutMark(line).isBlank()) {
          Json item = Json.parse(withoutMark(line));
          id =
              item instanceof JsonObject object && object.has("id")
                  ? Json.of(object.get("id"))
                  : id;
          JsonObject given = item instanceof JsonObject object ? object : JsonObject.EMPTY;
          Table.printJson(
              top.host.out(),
              note(
                  Json.object("id", id)
                      .withAll(
                          scanning.scan(
                              given
                                  .with("channel", orElse(given, "channel", channel))
                                  .with("language", orElse(given, "language", language))))));
        }
      } catch (MalformedJsonException | UsageException e) {
        fail(name + ":" + number + ": " + e.getMessage());
        Table.printJson(
            top.host.out(),
            Json.object("id", id, "blocked", true, "findings", List.of(), "error", e.getMessage()));
      }
      if (!reader.ready()) {
        top.host.out().flush();
      }
    }
  }

  private JsonObject note(JsonObject report) {
    status = Math.max(status, report.isTrue("blocked") ? Main.FINDING : 0);
    return report;
  }

  private void fail(String problem) {
    top.complain(problem);
    status = Main.WRONG_USAGE;
  }

  private static String orElse(JsonObject item, String key, String fallback) {
    return item.text(key, "").isBlank() ? fallback : item.text(key, "").strip();
  }

  private static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
