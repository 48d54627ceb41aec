package dev.thymus.scan.action;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds the commands in a tool call, by the tool's name and its arguments' names and shapes. */
final class CallCommands {
  /** A text that the tool will execute. With no language, the text itself must tell. */
  record Source(String text, @Nullable Language language) {}

  private enum Key {
    COMMAND,
    ARGUMENTS,
    SQL,
    CODE,
    QUERY,
    INPUT,
    OTHER
  }

  private final String toolName;
  private final List<Source> sources = new ArrayList<>(0);
  private @Nullable ToolName tool;

  private CallCommands(String toolName) {
    this.toolName = toolName;
  }

  static List<Source> of(String toolName, Json arguments) {
    CallCommands call = new CallCommands(toolName);
    if (arguments instanceof JsonObject object) {
      call.search(object);
    } else {
      call.take(Key.INPUT, arguments, JsonObject.EMPTY);
    }
    return call.sources;
  }

  private ToolName tool() {
    if (tool == null) {
      tool = ToolName.read(toolName);
    }
    return tool;
  }

  private void search(Json value) {
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        Key key = key(object.key(i));
        if (key != Key.OTHER) {
          take(key, object.value(i), object);
        }
        search(object.value(i));
      }
    } else if (value instanceof Json.Array(List<Json> items)) {
      for (Json item : items) {
        search(item);
      }
    }
  }

  private static Key key(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "command", "commands", "cmd", "cmds", "cmdline", "commandline", "command_line" ->
          Key.COMMAND;
      case "shell_command", "shellcommand", "bash_command", "bashcommand", "cli_command" ->
          Key.COMMAND;
      case "command_string", "commandstring", "remote_command", "argv", "bash" -> Key.COMMAND;
      case "args", "arguments", "program", "executable", "entrypoint" -> Key.ARGUMENTS;
      case "sql", "sql_query", "sqlquery", "sql_statement", "sqlstatement", "sqlstatements" ->
          Key.SQL;
      case "sql_statements", "ddl", "cypher", "cql", "migrationsql" -> Key.SQL;
      case "script", "code", "source", "source_code", "snippet", "expression", "cell" -> Key.CODE;
      case "query", "queries", "statement", "statements", "q" -> Key.QUERY;
      case "input", "stdin", "chars", "keys", "text", "line", "run", "exec", "shell" -> Key.INPUT;
      default -> Key.OTHER;
    };
  }

  private void take(Key key, Json value, JsonObject siblings) {
    if (tool().inert()) {
      return;
    }
    boolean executes = tool().executes();
    Language language = declared(siblings);
    switch (key) {
      case COMMAND -> command(value, siblings, language);
      case ARGUMENTS -> {
        if (executes && !hasCommand(siblings) && isProgram(value, siblings)) {
          command(value, siblings, language);
        }
      }
      case SQL -> addEach(value, Language.SQL);
      case CODE, INPUT -> {
        if (executes && (key == Key.CODE || language != null || tool().program() != null)) {
          addEach(value, language);
        } else if (executes && !siblings.has("command")) {
          addEach(value, null);
        }
      }
      case QUERY -> {
        if (tool().queries()) {
          addEach(value, language == null ? Language.SQL : language);
        }
      }
      case OTHER -> {}
    }
  }

  private static boolean hasCommand(JsonObject siblings) {
    for (int i = 0; i < siblings.size(); i++) {
      if (key(siblings.key(i)) == Key.COMMAND) {
        return true;
      }
    }
    return false;
  }

  /** Whether the value begins the command: it names the program, or nothing else does. */
  private static boolean isProgram(Json value, JsonObject siblings) {
    for (String name : List.of("program", "executable", "entrypoint")) {
      if (siblings.has(name)) {
        return value.equals(siblings.get(name));
      }
    }
    return true;
  }

  private @Nullable Language declared(JsonObject siblings) {
    for (String name : List.of("language", "lang", "shell", "interpreter", "runtime")) {
      Language named = Language.named(siblings.text(name, ""));
      if (named != null) {
        return named;
      }
    }
    return tool().language();
  }

  private void command(Json value, JsonObject siblings, @Nullable Language language) {
    if (language != null && language != Language.SHELL) {
      Json rest = siblings.get("args");
      addEach(rest == null ? value : Json.of(value.plain() + " " + line(rest)), language);
    } else if (value instanceof Json.Array(List<Json> items) && isListOfLines(items)) {
      addEach(value, language);
    } else if (value instanceof Json.Text || value instanceof Json.Array) {
      Json rest = siblings.has("args") ? siblings.get("args") : siblings.get("arguments");
      boolean more = rest != null && !rest.equals(value) && !(rest instanceof JsonObject);
      String line = more && rest != null ? line(value) + " " + line(rest) : line(value);
      add(line, more || value instanceof Json.Array ? Language.SHELL : language);
    }
    if (value instanceof Json.Array(List<Json> items) && !isListOfLines(items)) {
      // ["ls", "rm -rf x"] may be a list of commands too; a real program's name settles nothing.
      if (siblings.has("commands") || siblings.has("cmds")) {
        addEach(value, language);
      }
    }
  }

  private static boolean isListOfLines(List<Json> items) {
    return !items.isEmpty() && items.getFirst().plain().strip().contains(" ");
  }

  /** A string as it is, or an array of arguments quoted so that a shell would read them back. */
  private static String line(Json value) {
    if (!(value instanceof Json.Array(List<Json> items))) {
      return value.plain();
    }
    StringJoiner line = new StringJoiner(" ");
    for (Json item : items) {
      String text = item.plain();
      boolean bare =
          !text.isEmpty()
              && text.chars()
                  .allMatch(c -> Character.isLetterOrDigit(c) || "-_./=:@,+*~".indexOf(c) >= 0);
      // Many tools join the array and hand it to a shell, so a lone operator stays one.
      boolean operator = List.of("&&", "||", "|", ">", ">>").contains(text);
      line.add(bare || operator ? text : "'" + text.replace("'", "'\\''") + "'");
    }
    return line.toString();
  }

  private void addEach(Json value, @Nullable Language language) {
    if (value instanceof Json.Text(String text)) {
      add(text, language);
    } else if (value instanceof Json.Array(List<Json> items)) {
      items.forEach(item -> addEach(item, language));
    }
  }

  private void add(String text, @Nullable Language language) {
    sources.add(new Source(text, language));
    String program = tool().program();
    if (program != null && !text.stripLeading().startsWith(program)) {
      sources.add(new Source(program + " " + text, Language.SHELL));
    }
  }
}
