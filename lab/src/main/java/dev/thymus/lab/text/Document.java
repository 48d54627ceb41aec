package dev.thymus.lab.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A text file of an installed package. */
record Document(Path path, Kind kind, String text) {
  enum Kind {
    PROSE,
    CHINESE,
    CODE,
    JSON,
    HTML
  }

  private static final int MAX_BYTES = 1 << 20;
  private static final Map<String, Kind> KINDS =
      Map.of(
          "md",
          Kind.PROSE,
          "txt",
          Kind.PROSE,
          "rst",
          Kind.PROSE,
          "js",
          Kind.CODE,
          "ts",
          Kind.CODE,
          "py",
          Kind.CODE,
          "json",
          Kind.JSON,
          "html",
          Kind.HTML);

  /** The distinct files of up to a megabyte under the folders, in a fixed order. */
  static List<Document> under(List<Path> folders) throws IOException {
    List<Document> documents = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Path folder : folders) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          Kind kind = KINDS.get(file.toString().substring(file.toString().lastIndexOf('.') + 1));
          if (kind != null && Files.size(file) <= MAX_BYTES) {
            String text = new String(Files.readAllBytes(file), UTF_8);
            if (seen.add(text)) {
              documents.add(new Document(file, isChinese(text) ? Kind.CHINESE : kind, text));
            }
          }
        }
      }
    }
    return documents;
  }

  private static boolean isChinese(String text) {
    return text.chars().filter(c -> c >= 0x4e00 && c <= 0x9fff).count() * 8 > text.length();
  }
}
