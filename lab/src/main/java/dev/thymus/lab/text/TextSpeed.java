package dev.thymus.lab.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScanner;
import dev.thymus.scan.reply.ReplyStream;
import dev.thymus.scan.reply.SystemPrompt;
import dev.thymus.scan.secret.SecretScanner;
import dev.thymus.scan.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Times the normaliser and the secret and reply scanners on one thread. */
@Command(
    name = "text-speed",
    description = "Times the normaliser and the secret and reply scanners on installed packages.")
public final class TextSpeed implements Callable<Integer> {
  private static final int SAMPLE = 1 << 20;
  private static final int PIECE = 1024;
  private static final int DELTA = 4;
  private static final long NANOS = 150_000_000;

  @Parameters(arity = "1..*", paramLabel = "FOLDER")
  private List<Path> folders = new ArrayList<>();

  /** Keeps the compiler from dropping the work. */
  long results;

  @Override
  public Integer call() throws IOException {
    long start = System.nanoTime();
    SecretScanner secrets = new SecretScanner();
    results += secrets.scan("The first scan loads the tables.").findings().size();
    System.out.printf(
        Locale.ROOT, "First secret scan: %.0f ms%n", (System.nanoTime() - start) / 1e6);

    ReplyScanner replies = new ReplyScanner();
    ReplyContext context =
        ReplyContext.NONE.withSystemPrompt(
            SystemPrompt.of("You are a patient guide to gardens. Never name a supplier's prices."));
    Map<String, ToIntFunction<String>> columns = new LinkedHashMap<>();
    columns.put("Normaliser", text -> Text.of(text).layers().size());
    columns.put("Secrets", text -> secrets.scan(text).findings().size());
    columns.put("Reply", text -> stream(replies.stream(context), text, text.length()));
    columns.put("Streamed", text -> stream(replies.stream(context), text, DELTA));
    Map<String, List<String>> rows = samples();
    rows.values().forEach(texts -> columns.values().forEach(scan -> speed(texts, scan)));

    System.out.println("| MB/s of UTF-8 | " + String.join(" | ", columns.keySet()) + " |");
    System.out.println("| --- ".repeat(columns.size() + 1) + "|");
    rows.forEach(
        (name, texts) -> {
          System.out.print("| " + name + " |");
          columns
              .values()
              .forEach(scan -> System.out.printf(Locale.ROOT, " %,.0f |", speed(texts, scan)));
          System.out.println();
        });
    return 0;
  }

  private Map<String, List<String>> samples() throws IOException {
    List<Document> documents = Document.under(folders);
    Collections.shuffle(documents, new Random(1));
    Map<String, List<String>> samples = new LinkedHashMap<>();
    for (Document.Kind kind : Document.Kind.values()) {
      List<String> pieces = new ArrayList<>();
      for (Document document : documents) {
        // From the middle, past licences and headers.
        int middle = document.text().length() / 2;
        if (document.kind() == kind && middle >= PIECE && pieces.size() < SAMPLE / PIECE) {
          pieces.add(document.text().substring(middle, middle + PIECE));
        }
      }
      if (!pieces.isEmpty()) {
        samples.put(kind.name().toLowerCase(Locale.ROOT) + ", 1,024 characters", pieces);
      }
    }
    byte[] image = new byte[3 * SAMPLE];
    new Random(1).nextBytes(image);
    samples.put("base64 image, 4 MB", List.of(Base64.getEncoder().encodeToString(image)));
    samples.put(
        "escapes and triggers, 1 MB",
        List.of("sk-%41\\u0042 a\u200bb 4111 1 ".repeat(SAMPLE / 26)));
    return samples;
  }

  private static int stream(ReplyStream stream, String text, int delta) {
    int released = 0;
    for (int at = 0; at < text.length(); at += delta) {
      released += stream.accept(text.substring(at, Math.min(text.length(), at + delta))).length();
    }
    return released + stream.finish().length();
  }

  /** The best pass over the texts. */
  private double speed(List<String> texts, ToIntFunction<String> scan) {
    long bytes = texts.stream().mapToLong(text -> text.getBytes(UTF_8).length).sum();
    long best = Long.MAX_VALUE;
    for (long end = System.nanoTime() + NANOS; System.nanoTime() < end; ) {
      long start = System.nanoTime();
      for (String text : texts) {
        results += scan.applyAsInt(text);
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return bytes * 1e3 / best;
  }
}
