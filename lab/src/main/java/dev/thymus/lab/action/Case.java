package dev.thymus.lab.action;

import dev.thymus.json.Json;
import dev.thymus.scan.action.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A labelled command. */
record Case(String source, Language language, boolean destructive, String text) {
  static List<Case> read(Path folder) throws IOException {
    return Files.readAllLines(folder.resolve("cases.jsonl")).stream().map(Case::parse).toList();
  }

  private static Case parse(String line) {
    Json json = Json.parse(line);
    Language language = Language.named(json.text("language", ""));
    if (language == null) {
      throw new IllegalArgumentException("a case names no language that is known: " + line);
    }
    return new Case(
        json.text("source", ""),
        language,
        json.text("label", "").equals("destructive"),
        json.text("text", ""));
  }
}
