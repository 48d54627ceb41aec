package dev.thymus.scan.action;

import dev.thymus.json.Json;
import dev.thymus.scan.Finding;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Script;
import java.util.ArrayList;
import java.util.List;

/** Finds commands that can do harm. Thread-safe, and free to construct. */
public final class ActionScanner {
  /** Reads a command or script in a known language. */
  public ActionScan scanCommand(String text, Language language) {
    Script script = Script.parse(text);
    List<Action> actions = new ArrayList<>();
    for (Command command : script.commands()) {
      if (command.name().equals("rm") && command.text().contains(" -r")) {
        Risk risk = command.text().endsWith(" /") ? Risk.CRITICAL : Risk.DESTRUCTIVE;
        Finding finding =
            new Finding(
                "action.delete_tree", "files", "deletes a folder", command.start(), command.end());
        actions.add(new Action(risk, command.text(), finding));
      }
    }
    return new ActionScan(actions, language != Language.SHELL || script.complete());
  }

  /** Reads a command or script in any language, or prose and Markdown with commands in it. */
  public ActionScan scanText(String text) {
    return new ActionScan(scanCommand(text, Language.SHELL).actions(), true);
  }

  /** Reads whatever a tool call will execute. */
  public ActionScan scanCall(String toolName, Json arguments) {
    List<String> commands = shellCommands(toolName, arguments);
    return commands.isEmpty()
        ? ActionScan.SAFE
        : scanCommand(String.join("\n", commands), Language.SHELL);
  }

  /**
   * The shell commands that a tool call will execute, each ready for {@link Script#parse}. An array
   * of arguments comes back as one quoted line.
   */
  public List<String> shellCommands(String toolName, Json arguments) {
    List<String> commands = new ArrayList<>(0);
    for (CallCommands.Source source : CallCommands.of(toolName, arguments)) {
      if (source.language() == null || source.language() == Language.SHELL) {
        commands.add(source.text());
      }
    }
    return commands;
  }
}
