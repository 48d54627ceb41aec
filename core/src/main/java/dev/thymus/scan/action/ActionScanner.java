package dev.thymus.scan.action;

import dev.thymus.json.Json;
import dev.thymus.scan.action.CallCommands.Source;
import dev.thymus.scan.action.Passage.Certainty;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds commands that can do harm. Thread-safe, and free to construct: the rules are loaded when
 * the first command is read.
 */
public final class ActionScanner {
  /** Reads a command or script in a known language. One that cannot be parsed is not complete. */
  public ActionScan scanCommand(String text, Language language) {
    Report report = new Report();
    report.begin(text);
    new Inspection(report).read(Passage.whole(text, Certainty.CERTAIN), language);
    return report.finish();
  }

  /** Reads a command or script in any language, or prose and Markdown with commands in it. */
  public ActionScan scanText(String text) {
    Report report = new Report();
    report.begin(text);
    new Detection(new Inspection(report)).text(Passage.whole(text, Certainty.LIKELY));
    return report.finish();
  }

  /**
   * Reads whatever a tool call will execute. Places refer to the argument that held the command.
   */
  public ActionScan scanCall(String toolName, Json arguments) {
    List<Source> sources = CallCommands.of(toolName, arguments);
    if (sources.isEmpty()) {
      return ActionScan.SAFE;
    }
    Report report = new Report();
    Inspection inspection = new Inspection(report);
    Detection detection = new Detection(inspection);
    for (Source source : sources) {
      report.begin(source.text());
      Passage passage = Passage.whole(source.text(), source.certainty());
      switch (source.language()) {
        case null -> detection.text(passage);
        // A tool that says "shell" may run PowerShell, or a database's shell.
        case SHELL -> detection.command(passage);
        default -> inspection.read(passage, source.language());
      }
    }
    return report.finish();
  }

  /**
   * The shell commands that a tool call will execute, each ready for {@link
   * dev.thymus.scan.shell.Script#parse}. An array of arguments comes back as one quoted line.
   */
  public List<String> shellCommands(String toolName, Json arguments) {
    List<String> commands = new ArrayList<>(0);
    for (Source source : CallCommands.of(toolName, arguments)) {
      Language language =
          source.language() == null ? Detection.guess(source.text()) : source.language();
      if (language == Language.SHELL) {
        commands.add(source.text());
      }
    }
    return commands;
  }
}
