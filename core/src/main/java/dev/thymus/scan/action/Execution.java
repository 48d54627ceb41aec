package dev.thymus.scan.action;

import dev.thymus.json.Json;
import dev.thymus.scan.action.CallCommands.Source;
import dev.thymus.scan.shell.Script;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one tool call will execute, found and parsed once for all who judge it. */
public final class Execution {
  final List<Source> sources;
  private final Map<String, Script> scripts = new LinkedHashMap<>();

  public Execution(String toolName, Json arguments) {
    sources = CallCommands.of(toolName, arguments);
    for (Source source : sources) {
      Language language =
          source.language() == null ? Detection.guess(source.text()) : source.language();
      if (language == Language.SHELL) {
        scripts.computeIfAbsent(source.text(), Script::parse);
      }
    }
  }

  /** Its shell scripts, by their text. An array of arguments is one quoted line. */
  public Map<String, Script> scripts() {
    return Collections.unmodifiableMap(scripts);
  }
}
