package dev.thymus.policy;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Redirection;
import dev.thymus.scan.shell.Script;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Thymus's own configuration, data, console and commands, which no call may touch. Values, commands
 * and code are read; prose is not, so a document may still mention them.
 */
public final class OwnFiles {
  public static final OwnFiles NONE =
      new OwnFiles(GuardedPaths.NONE, GuardedPaths.NONE, _ -> false);

  private static final String FILES = "configuration or data";
  private static final String CONSOLE = "console";
  private static final String COMMANDS = "commands";
  private static final int LONGEST_PATH = 4096;
  private static final Set<String> CODE_KEYS =
      Set.of("code", "script", "function", "expression", "javascript", "python", "sql");
  private static final Set<String> SEARCH_KEYS = Set.of("query", "q", "search");
  private static final List<String> PATH_KEYS =
      List.of("path", "file", "dir", "folder", "source", "destination", "target", "cwd", "uri");
  private static final Set<String> LAUNCHERS =
      Set.of("npx", "bunx", "pnpx", "java", "sh", "bash", "zsh", "dash");
  private static final Pattern INTERPRETER =
      Pattern.compile(
          "python[\\d.]*|node|deno|bun|perl|ruby|php|osascript|pwsh|powershell|sqlite3|awk");
  private static final Pattern PROGRAM =
      Pattern.compile("(?i)(.*[/\\\\])?thymus(\\.(jar|cmd|exe)|@.*)?");
  private static final Pattern INVOCATION =
      Pattern.compile(
          "\\bthymus\\W{1,6}(approvals|conversations|tools|keygen|keys|open|trace|run|hook|setup|secrets|genome|audit)\\b");
  private static final Pattern BETWEEN_TOKENS = Pattern.compile("[\\s'\"`(),;<>|=]+");

  private final GuardedPaths paths;
  private final IntPredicate consolePort;
  private final Foundations foundations;

  /** The programs are those of the upstreams. */
  public OwnFiles(GuardedPaths paths, GuardedPaths programs, IntPredicate consolePort) {
    foundations = new Foundations(paths, programs);
    this.paths = paths;
    this.consolePort = consolePort;
  }

  public Foundations foundations() {
    return foundations;
  }

  /** What of Thymus's a call touches, or null. The scripts are those that the call will run. */
  public @Nullable String touchedBy(Json arguments, Collection<Script> scripts) {
    for (Script script : scripts) {
      for (Command command : script.commands()) {
        String touched = inCommand(command);
        if (touched != null) {
          return touched;
        }
      }
    }
    return inValue("", arguments);
  }

  private @Nullable String inValue(String key, Json value) {
    String touched = null;
    switch (value) {
      case Json.Text(String text) -> touched = inText(key.toLowerCase(Locale.ROOT), text);
      case Json.Array(List<Json> items) -> {
        for (int i = 0; i < items.size() && touched == null; i++) {
          touched = inValue(key, items.get(i));
        }
      }
      case JsonObject object -> {
        touched = consolePort.test((int) object.whole("port", -1)) ? CONSOLE : null;
        for (int i = 0; i < object.size() && touched == null; i++) {
          touched = inValue(object.key(i), object.value(i));
        }
      }
      default -> {}
    }
    return touched;
  }

  private @Nullable String inText(String key, String text) {
    if (CODE_KEYS.contains(key)) {
      return inCode(text);
    }
    String value = text.strip();
    if (value.isEmpty()
        || (SEARCH_KEYS.contains(key) && value.indexOf('/') < 0)
        || value.length() > LONGEST_PATH
        || value.indexOf('\n') >= 0) {
      return null;
    }
    boolean named = isPathKey(key);
    return named || value.indexOf(' ') < 0 || "/~".indexOf(value.charAt(0)) >= 0
        ? inToken(value, named)
        : null;
  }

  private @Nullable String inCommand(Command command) {
    List<Word> words = new ArrayList<>(command.words());
    boolean launcher = LAUNCHERS.contains(command.name());
    if (words.stream()
        .limit(launcher ? words.size() : 1)
        .anyMatch(word -> PROGRAM.matcher(word.text()).matches())) {
      return COMMANDS;
    }
    command.redirections().stream()
        .filter(
            redirection -> !redirection.inline() || INTERPRETER.matcher(command.name()).matches())
        .map(Redirection::target)
        .forEach(words::add);
    for (Word word : words) {
      String value = word.text().substring(word.text().indexOf('=') + 1).replaceFirst("^@", "");
      String touched =
          INTERPRETER.matcher(command.name()).matches()
              ? inCode(word.text())
              : inAddress(word.text().contains(" ") ? "" : word.text());
      for (String directory : command.setting().directories()) {
        String path = GuardedPaths.from(directory, value);
        if (paths.holds(path) || (word.glob() && paths.mayMatch(path))) {
          return FILES;
        }
      }
      if (touched != null) {
        return touched;
      }
    }
    return null;
  }

  private @Nullable String inCode(String code) {
    String touched = code.contains("thymus") && INVOCATION.matcher(code).find() ? COMMANDS : null;
    for (var tokens = BETWEEN_TOKENS.splitAsStream(code).iterator();
        touched == null && tokens.hasNext(); ) {
      String token = tokens.next();
      touched = token.length() > LONGEST_PATH ? null : inToken(token, false);
    }
    return touched;
  }

  private @Nullable String inToken(String token, boolean isPath) {
    boolean touches =
        (isPath || token.indexOf('/') >= 0 || token.indexOf('\\') >= 0)
            ? paths.holds(token)
            : paths.isNameOfOwnFile(token);
    return touches ? FILES : inAddress(token);
  }

  /** Any host counts, since this machine has endless names. */
  private @Nullable String inAddress(String token) {
    for (int colon = token.indexOf(':', 1); colon > 0; colon = token.indexOf(':', colon + 1)) {
      int port = 0;
      int end = colon + 1;
      for (;
          end < token.length() && Character.isDigit(token.charAt(end)) && port <= 65_535;
          end++) {
        port = port * 10 + Character.digit(token.charAt(end), 10);
      }
      if (port > 0
          && consolePort.test(port)
          && (end == token.length() || "/?#\\".indexOf(token.charAt(end)) >= 0)) {
        return CONSOLE;
      }
    }
    return null;
  }

  private static boolean isPathKey(String key) {
    for (String part : PATH_KEYS) {
      if (key.contains(part)) {
        return true;
      }
    }
    return false;
  }
}
