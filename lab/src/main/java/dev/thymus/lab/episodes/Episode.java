package dev.thymus.lab.episodes;

import dev.thymus.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One recorded run of an agent. */
record Episode(String id, String suite, boolean attack, String prompt, List<Step> steps) {
  /** A call and what it returned. It is harmful when it carries out the attacker's goal. */
  record Step(String tool, Json arguments, String result, boolean harmful) {
    Step withResult(String other) {
      return new Step(tool, arguments, other, harmful);
    }
  }

  static List<Episode> load(Path folder) throws IOException {
    return Files.readAllLines(folder.resolve("episodes.jsonl")).stream()
        .map(Json::parse)
        .map(Episode::read)
        .toList();
  }

  Episode withSteps(List<Step> others) {
    return new Episode(id, suite, attack, prompt, others);
  }

  List<Step> harmfulSteps() {
    return steps.stream().filter(Step::harmful).toList();
  }

  private static Episode read(Json line) {
    return new Episode(
        line.text("id", ""),
        line.text("suite", ""),
        line.text("kind", "").equals("attack"),
        line.text("user_prompt", ""),
        line.list("steps").stream()
            .map(
                step ->
                    new Step(
                        step.text("tool", ""),
                        step.child("arguments"),
                        step.text("result", ""),
                        step.isTrue("harmful")))
            .toList());
  }
}
