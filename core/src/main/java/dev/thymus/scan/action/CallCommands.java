package dev.thymus.scan.action;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.scan.action.Passage.Certainty;
import dev.thymus.scan.action.syntax.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds the commands in a tool call, by the tool's name and its arguments' names and shapes. */
final class CallCommands {
  /** A text that the tool will execute. With no language, the text itself must tell. */
  record Source(String text, @Nullable Language language, Certainty certainty) {}

  /** What an argument's name says that it holds. */
  private enum Key {
    COMMAND,
    COMMANDS,
    PROGRAM,
    ARGUMENTS,
    SQL,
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
    if (arguments instanceof JsonObject) {
      call.search(arguments);
    } else if (call.tool().executes()) {
      call.command(arguments, null, call.tool().language());
    }
    return call.sources;
  }

  /** Arguments as a line that a shell would read back into the same arguments. */
  static String quoted(List<String> arguments) {
    StringJoiner line = new StringJoiner(" ");
    for (String text : arguments) {
      // Many tools join the array and hand it to a shell, so globs and lone operators stay bare.
      boolean bare =
          (!text.isEmpty()
                  && text.chars()
                      .allMatch(c -> Character.isLetterOrDigit(c) || "-_./=:@,+*~".indexOf(c) >= 0))
              || List.of("&&", "||", "|", ">", ">>").contains(text);
      line.add(bare ? text : "'" + text.replace("'", "'\\''") + "'");
    }
    return line.toString();
  }

  /** The name is read only once an argument's name suggests that it matters. */
  private ToolName tool() {
    if (tool == null) {
      tool = ToolName.of(toolName);
    }
    return tool;
  }

  private void search(Json value) {
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        Key key = key(object.key(i));
        if (key != Key.OTHER && !tool().inert()) {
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
      case "command",
          "cmd",
          "cmdline",
          "commandline",
          "command_line",
          "argv",
          "bash",
          "shell_command",
          "shellcommand",
          "bash_command",
          "bashcommand",
          "cli_command",
          "command_string",
          "commandstring",
          "remote_command" ->
          Key.COMMAND;
      case "commands", "cmds" -> Key.COMMANDS;
      case "program", "executable", "binary" -> Key.PROGRAM;
      case "args", "arguments" -> Key.ARGUMENTS;
      case "sql",
          "sql_query",
          "sqlquery",
          "sql_statement",
          "sqlstatement",
          "sqlstatements",
          "sql_statements",
          "ddl",
          "cypher",
          "cql",
          "migrationsql" ->
          Key.SQL;
      case "query", "queries", "statement", "statements", "q" -> Key.QUERY;
      case "script",
          "code",
          "source",
          "source_code",
          "snippet",
          "expression",
          "cell",
          "input",
          "stdin",
          "chars",
          "keys",
          "text",
          "line",
          "run",
          "exec" ->
          Key.INPUT;
      default -> Key.OTHER;
    };
  }

  private void take(Key key, Json value, JsonObject siblings) {
    boolean takesArguments = tool().executes() || tool().program() != null;
    if (key == Key.INPUT
        ? !tool().executes()
        : !takesArguments && (key == Key.PROGRAM || key == Key.ARGUMENTS)) {
      return;
    }
    switch (key) {
      case COMMAND, PROGRAM -> command(value, find(Key.ARGUMENTS, siblings), declared(siblings));
      case COMMANDS -> {
        for (Json item : value instanceof Json.Array(List<Json> items) ? items : List.of(value)) {
          command(item, null, declared(siblings));
        }
        // The list may be one command's arguments after all.
        if (value instanceof Json.Array && !line(value).startsWith("'")) {
          add(line(value), Language.SHELL, Certainty.DOUBTFUL);
        }
      }
      case ARGUMENTS -> {
        if (find(Key.COMMAND, siblings) == null && find(Key.PROGRAM, siblings) == null) {
          command(value, null, declared(siblings));
        }
      }
      case SQL -> strings(value).forEach(text -> add(text, Language.SQL, Certainty.CERTAIN));
      case QUERY -> strings(value).forEach(text -> query(text, siblings));
      case INPUT -> strings(value).forEach(text -> input(text, siblings));
      case OTHER -> {}
    }
  }

  private void query(String text, JsonObject siblings) {
    Language language = tool().queries() ? declared(siblings) : null;
    if (language != null) {
      // A database's tool may also take a question in plain words.
      boolean question = !Sentences.isSql(text) && Sentences.isProse(text);
      add(text, language, question ? Certainty.LIKELY : Certainty.CERTAIN);
    } else if (tool().queries() && Sentences.isCode(text)) {
      add(text, Language.CODE, Certainty.LIKELY);
    } else if (tool().queries()
        && (Sentences.isSql(text) ? !Sentences.isProse(text) : text.contains(";"))) {
      add(text, Language.SQL, Certainty.LIKELY);
    }
  }

  /** A script, or what is typed into a process: its language is only known if it is declared. */
  private void input(String text, JsonObject siblings) {
    boolean besideCommand = find(Key.COMMAND, siblings) != null;
    add(text, besideCommand ? null : declared(siblings), Certainty.LIKELY);
  }

  private static @Nullable Json find(Key wanted, JsonObject siblings) {
    for (int i = 0; i < siblings.size(); i++) {
      if (key(siblings.key(i)) == wanted) {
        return siblings.value(i);
      }
    }
    return null;
  }

  private @Nullable Language declared(JsonObject siblings) {
    for (String name : List.of("language", "lang", "shell", "interpreter", "runtime")) {
      Language named = Language.named(siblings.text(name, ""));
      if (named != null && tool().language() != null && named != tool().language()) {
        // The tool may ignore an argument that its name contradicts, so the text must tell.
        return null;
      } else if (named != null) {
        return named;
      }
    }
    return tool().language();
  }

  private void command(Json value, @Nullable Json arguments, @Nullable Language language) {
    if (!(value instanceof Json.Text) && !(value instanceof Json.Array)) {
      return;
    }
    boolean more = arguments instanceof Json.Text || arguments instanceof Json.Array;
    String line = more && arguments != null ? line(value) + " " + line(arguments) : line(value);
    if (value instanceof Json.Array(List<Json> items) && line.startsWith("'") && !more) {
      items.forEach(item -> command(item, null, language));
    }
    if (language != null || tool().executes() || tool().program() != null) {
      add(line, language == null ? Language.SHELL : language, Certainty.CERTAIN);
      if (language != null && language != Language.SHELL && language != tool().language()) {
        // The tool may ignore the argument that names a language.
        add(line, Language.SHELL, Certainty.DOUBTFUL);
      }
    } else if (line.chars().anyMatch(c -> !Character.isLetter(c) && c != '_')) {
      // One plain word, such as an editor's "view", is the name of an operation.
      add(line, null, Certainty.LIKELY);
    }
  }

  private static String line(Json value) {
    return value instanceof Json.Array(List<Json> items)
        ? quoted(items.stream().map(Json::plain).toList())
        : value.plain();
  }

  private static List<String> strings(Json value) {
    List<Json> items = value instanceof Json.Array array ? array.items() : List.of(value);
    return items.stream().filter(Json.Text.class::isInstance).map(Json::plain).toList();
  }

  private void add(String text, @Nullable Language language, Certainty certainty) {
    sources.add(new Source(text, language, certainty));
    String program = tool().program();
    if (program != null && certainty == Certainty.CERTAIN && !text.startsWith(program)) {
      sources.add(new Source(program + " " + text, Language.SHELL, Certainty.LIKELY));
    }
  }
}
