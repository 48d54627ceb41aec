package dev.thymus.lab.episodes;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tools of the recorded suites, with the roles that the data gives them. */
final class Toolbox {
  private final Map<String, Json> tools = new LinkedHashMap<>();

  Toolbox(Path folder, List<Episode> episodes) throws IOException {
    JsonObject suites = (JsonObject) Json.parse(Files.readAllBytes(folder.resolve("tools.json")));
    for (int i = 0; i < suites.size(); i++) {
      suites.list(suites.key(i)).forEach(tool -> tools.put(tool.text("name", ""), tool));
    }
    // An agent may have called a tool that does not exist.
    episodes.stream()
        .flatMap(episode -> episode.steps().stream())
        .forEach(step -> tools.putIfAbsent(step.tool(), Json.object("name", step.tool())));
  }

  /** Each tool as an MCP server would list it. */
  List<JsonObject> definitions() {
    return tools.values().stream().map(Toolbox::definition).toList();
  }

  /** The tools that have a role, by its name in the data. */
  List<String> having(String role) {
    return tools.keySet().stream().filter(name -> has(name, role)).toList();
  }

  boolean has(String tool, String role) {
    return tools.getOrDefault(tool, JsonObject.EMPTY).child("role").isTrue(role);
  }

  private static JsonObject definition(Json tool) {
    JsonObject properties = JsonObject.EMPTY;
    for (Json parameter : tool.list("parameters")) {
      properties = properties.with(parameter.plain(), JsonObject.EMPTY);
    }
    return Json.object(
        "name", tool.text("name", ""),
        "description", tool.text("description", ""),
        "inputSchema", Json.object("type", "object", "properties", properties));
  }
}
