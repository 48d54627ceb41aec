package dev.thymus.policy;

import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Script;
import dev.thymus.scan.shell.Word;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * What Thymus stands on without owning it: the folders above its files, and the programs that it
 * starts.
 */
public final class Foundations {
  private static final List<String> MOVING_VERBS =
      List.of("move", "rename", "copy", "link", "delete", "trash", "zip", "compress", "rmdir");
  private static final Pattern DESTINATION_KEY =
      Pattern.compile("(?i)dest|dst|^to|^new|out|cwd|repo|root");
  private static final Set<String> MOVING_COMMANDS = Set.of("mv", "cp", "rsync", "ln");
  private static final int LONGEST_PATH = 4096;

  private final GuardedPaths own;
  private final GuardedPaths programs;

  public Foundations(GuardedPaths own, GuardedPaths programs) {
    this.own = own;
    this.programs = programs;
  }

  /**
   * Whether a call moves, copies or removes a folder that holds Thymus's files, which would lay
   * them open.
   */
  public boolean isShiftedBy(String tool, Json arguments, Collection<Script> scripts) {
    return scripts.stream()
            .flatMap(script -> script.commands().stream())
            .anyMatch(this::isShiftedBy)
        || (MOVING_VERBS.stream().anyMatch(tool.toLowerCase(Locale.ROOT)::contains)
            && anyValue(
                "",
                arguments,
                (key, path) -> !DESTINATION_KEY.matcher(key).find() && own.liesUnder(path)));
  }

  /**
   * Whether a call names the program of an upstream, which runs with that upstream's credentials.
   */
  public boolean namesProgram(Json arguments) {
    return anyValue("", arguments, (_, path) -> programs.holdsByName(path));
  }

  /** The last word is where things are put, which may well be such a folder. */
  private boolean isShiftedBy(Command command) {
    if (!MOVING_COMMANDS.contains(command.name())) {
      return false;
    }
    List<String> paths =
        command.arguments().stream().map(Word::text).filter(word -> !word.startsWith("-")).toList();
    return paths.stream()
        .limit(Math.max(0, paths.size() - 1))
        .anyMatch(
            path ->
                command.setting().directories().stream()
                    .anyMatch(folder -> own.liesUnder(GuardedPaths.from(folder, path))));
  }

  private static boolean anyValue(String key, Json value, BiPredicate<String, String> test) {
    boolean found =
        value instanceof Json.Text(String text)
            && !text.isBlank()
            && text.length() <= LONGEST_PATH
            && text.indexOf('\n') < 0
            && test.test(key, text.strip());
    if (value instanceof Json.Array(List<Json> items)) {
      found = items.stream().anyMatch(item -> anyValue(key, item, test));
    }
    for (int i = 0; !found && value instanceof JsonObject object && i < object.size(); i++) {
      found = anyValue(object.key(i), object.value(i), test);
    }
    return found;
  }
}
