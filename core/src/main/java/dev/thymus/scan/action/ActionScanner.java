package dev.thymus.scan.action;

import dev.thymus.json.Json;
import dev.thymus.scan.action.CallCommands.Source;
import dev.thymus.scan.action.Passage.Certainty;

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
    return scan(new Execution(toolName, arguments));
  }

  /** The same, for a caller that shares the parsed commands with other checks. */
  public ActionScan scan(Execution execution) {
    if (execution.sources.isEmpty()) {
      return ActionScan.SAFE;
    }
    Report report = new Report();
    Inspection inspection = new Inspection(report, execution.scripts());
    Detection detection = new Detection(inspection);
    for (Source source : execution.sources) {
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

  /** Whether a relative path is, by its name, build output or a cache. */
  public static boolean isGenerated(String path) {
    return Target.isGenerated(path);
  }
}
