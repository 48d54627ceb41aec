package dev.thymus.lab.text;

import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import dev.thymus.scan.reply.ReplyContext;
import dev.thymus.scan.reply.ReplyScanner;
import dev.thymus.scan.secret.SecretScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Counts the files of installed packages in which the secret and reply scanners find anything. */
@Command(
    name = "text-alarms",
    description = "Counts secret and reply findings in the files of installed packages.")
public final class TextAlarms implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FOLDER")
  private List<Path> folders = new ArrayList<>();

  @Option(names = "--show", description = "Print where each rule first fires in a file.")
  private boolean show;

  @Override
  public Integer call() throws IOException {
    List<Document> documents = Document.under(folders);
    SecretScanner secrets = new SecretScanner();
    report(
        "Secrets",
        documents,
        text -> {
          Scan scan = secrets.scan(text);
          return scan.complete()
              ? scan.findings()
              : List.of(new Finding("scan.incomplete", "", "", 0, 0));
        });
    ReplyScanner replies = new ReplyScanner();
    report(
        "Markdown files as replies, secrets aside",
        documents.stream().filter(document -> document.path().toString().endsWith(".md")).toList(),
        text ->
            replies.scan(text, ReplyContext.NONE).findings().stream()
                .filter(finding -> !finding.category().equals("secret"))
                .toList());
    return 0;
  }

  private void report(
      String title, List<Document> documents, Function<String, List<Finding>> scan) {
    Map<String, Integer> filesByRule = new TreeMap<>();
    int flagged = 0;
    for (Document document : documents) {
      Map<String, Finding> firsts = new TreeMap<>();
      scan.apply(document.text()).forEach(finding -> firsts.putIfAbsent(finding.rule(), finding));
      flagged += firsts.isEmpty() ? 0 : 1;
      for (Finding finding : firsts.values()) {
        filesByRule.merge(finding.rule(), 1, Integer::sum);
        if (show) {
          System.out.println(
              finding.rule() + "\t" + excerpt(document, finding) + "\t" + document.path());
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %,d of %,d files (%.2f%%), %,d million characters%n",
        title,
        flagged,
        documents.size(),
        100.0 * flagged / Math.max(1, documents.size()),
        documents.stream().mapToLong(document -> document.text().length()).sum() / 1_000_000);
    filesByRule.forEach((rule, files) -> System.out.printf("  %-36s %5d%n", rule, files));
  }

  private static String excerpt(Document document, Finding finding) {
    int end = Math.min(finding.end(), finding.start() + 120);
    return document
        .text()
        .substring(Math.max(0, finding.start() - 24), end)
        .replaceAll("\\p{C}", " ");
  }
}
