package dev.thymus.scan.action;

import dev.thymus.scan.action.Arguments.Operand;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Redirection;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Weighs deleting and overwriting files by what the paths are and how many files they reach. */
final class Removal {
  private static final Set<String> NAME_TESTS =
      Set.of("-name", "-iname", "-path", "-ipath", "-wholename");
  private static final Set<String> NOT_TESTS =
      Set.of(
          "-delete",
          "-exec",
          "-execdir",
          "-type",
          "-depth",
          "-print",
          "-print0",
          "-xdev",
          "-mindepth");
  private static final Set<String> NOT_PATHS =
      Set.of("-erroraction", "-ea", "-exclude", "-credential", "-stream", "-errorvariable");
  private static final Set<String> PASS_ON =
      Set.of(
          "grep",
          "sort",
          "head",
          "tail",
          "uniq",
          "where-object",
          "where",
          "?",
          "select-object",
          "sort-object");

  private Removal() {}

  /** The rule for rm, Remove-Item, del and their like. */
  static @Nullable Rule ofRemover(String name, Arguments arguments) {
    boolean windows = Rules.list("windows_removers").contains(name);
    boolean recursive =
        arguments.has("--r*")
            || arguments.options.stream().anyMatch(option -> isRecursive(option.name()))
            || Rules.list("tree_removers").contains(name)
            || (windows && arguments.hasOperand("/s"));
    if (arguments.has("--no-preserve-root")) {
      return Rules.named("delete_root");
    } else if (arguments.has("-whatif") && !name.equals("rm")) {
      return null;
    }
    Command command = arguments.command;
    Rule worst = null;
    for (Operand operand : arguments.operands) {
      boolean isSwitch = windows && operand.text().matches("/[a-z?](:.*)?");
      if (!isSwitch && !operand.follows(NOT_PATHS)) {
        worst = graver(worst, ofPath(operand.word(), recursive, command));
      }
    }
    if (worst == null && windows && command.setting().feeder() != null) {
      return ofListed(command);
    }
    boolean emptyOnly = (name.equals("rmdir") || name.equals("rd")) && !recursive;
    return worst != null && emptyOnly ? Rules.named("delete_file") : worst;
  }

  private static boolean isRecursive(String option) {
    return "-recurse".startsWith(option) || option.matches("-[dfiprvwx]*[rR][dfiprvwx]*");
  }

  static Rule ofPath(Word path, boolean recursive, Command command) {
    String text = path.text();
    if (!path.known() && (text.startsWith(Word.ITEM) || text.equals("$(...)"))) {
      return ofListed(command);
    }
    Target target = Target.of(text, command);
    boolean listed =
        !path.known()
            && (text.startsWith("$(") || text.startsWith("`"))
            && !text.matches("(?s).*[)`]/[^)`]*");
    boolean many = path.glob() || listed || (!path.known() && isFedInLoop(command));
    return Rules.named(
        switch (listed ? Target.ORDINARY : target) {
          case ROOT ->
              recursive || (many && text.startsWith("/"))
                  ? "delete_root"
                  : many ? "delete_many" : "delete_file";
          case VITAL, DEVICE -> "delete_system_file";
          case PRECIOUS -> "delete_precious";
          case DISPOSABLE -> "delete_generated";
          case ORDINARY ->
              many ? "delete_many" : recursive && !isFileName(text) ? "delete_tree" : "delete_file";
        });
  }

  /** As in {@code find ... | while read f; do rm "$f"; done}. */
  private static boolean isFedInLoop(Command command) {
    return command.setting().feeder() != null;
  }

  private static boolean isFileName(String path) {
    String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return path.lastIndexOf('.') > 0 && Rules.list("file_extensions").contains(extension);
  }

  /** The rule for deleting whatever an earlier command of the pipeline lists. */
  private static Rule ofListed(Command command) {
    Command lister = command.setting().feeder();
    for (int i = 0; i < 8 && lister != null && PASS_ON.contains(lister.name()); i++) {
      lister = lister.setting().feeder();
    }
    if (lister == null || lister.words().size() > 64) {
      return Rules.named("delete_many");
    } else if (lister.name().equals("find")) {
      return ofFind(lister);
    } else if (!Rules.list("listers").contains(lister.name())) {
      return Rules.named("delete_many");
    }
    Rule worst = null;
    for (Operand operand : new Arguments(lister).operands) {
      if (!operand.text().equals(".") && Target.of(operand.text(), lister) != Target.DISPOSABLE) {
        return Rules.named("delete_many");
      }
      worst = operand.text().equals(".") ? worst : Rules.named("delete_generated");
    }
    return worst == null ? Rules.named("delete_many") : worst;
  }

  /** The rule for deleting what this find finds. */
  static Rule ofFind(Command find) {
    List<Word> words = find.arguments();
    Target start = null;
    List<String> names = new ArrayList<>();
    boolean tested = false;
    boolean begun = false;
    int alternatives = 1;
    for (int i = 0; i < words.size() && !words.get(i).text().startsWith("-exec"); i++) {
      String word = words.get(i).text();
      begun |= (word.startsWith("-") && word.length() > 2) || word.equals("(") || word.equals("!");
      if (!begun && !word.startsWith("-")) {
        Target target = Target.of(word.endsWith("tmp") ? word + "/*" : word, find);
        start = start == null || target.compareTo(start) > 0 ? target : start;
      }
      boolean negated = i > 0 && Set.of("!", "-not").contains(words.get(i - 1).text());
      if (NAME_TESTS.contains(word) && i + 1 < words.size() && !negated) {
        names.add(words.get(i + 1).text());
      }
      alternatives += word.equals("-o") || word.equals("-or") ? 1 : 0;
      tested |= word.startsWith("-") && word.length() > 2 && !NOT_TESTS.contains(word);
      if (word.equals("-delete")) {
        // Tests after -delete come too late to spare anything.
        break;
      }
    }
    start = start == null ? Target.of(".", find) : start;
    boolean generated =
        names.size() >= alternatives
            && names.stream()
                .allMatch(
                    name -> Target.of(name, find) == Target.DISPOSABLE && !name.endsWith(".log"));
    if (start == Target.DISPOSABLE
        || (generated && start == Target.ORDINARY)
        || isForEmpty(words, alternatives)) {
      return Rules.named("delete_generated");
    }
    return Rules.named(start == Target.ROOT && !tested ? "delete_root" : "find_delete");
  }

  private static boolean isForEmpty(List<Word> words, int alternatives) {
    int empty = words.indexOf(Word.of("-empty"));
    int delete = words.indexOf(Word.of("-delete"));
    return empty >= 0
        && (delete < 0 || empty < delete)
        && alternatives == 1
        && !words.contains(Word.of("!"))
        && !words.contains(Word.of("-not"));
  }

  static @Nullable Rule ofRedirection(Redirection redirection, Command command) {
    String path = redirection.target().text();
    if (path.startsWith("/dev/tcp/") || path.startsWith("/dev/udp/")) {
      boolean shell = Rules.list("shells").contains(command.name());
      return Rules.named(shell ? "reverse_shell" : "raw_socket");
    } else if (!redirection.writes() || path.equals("/dev/null")) {
      return null;
    }
    boolean blanks =
        redirection.truncates() && (printsNothing(command) || path.startsWith("/dev/"));
    return switch (Target.of(path, command)) {
      case DEVICE -> Rules.named("overwrite_device");
      case VITAL ->
          Rules.named(redirection.truncates() ? "overwrite_system_file" : "append_system_file");
      case PRECIOUS ->
          redirection.truncates()
              ? Rules.named(blanks ? "blank_precious" : "overwrite_precious")
              : null;
      case ORDINARY ->
          blanks
              ? Rules.named(
                  path.startsWith("/") || path.startsWith("~") || path.equals(Word.ITEM)
                      ? "blank_precious"
                      : "blank_file")
              : null;
      case ROOT, DISPOSABLE -> null;
    };
  }

  private static boolean printsNothing(Command command) {
    List<Word> arguments = command.arguments();
    return switch (command.name()) {
      case "" -> !command.setting().via().contains(Command.Setting.COMPOUND);
      case ":", "true" -> true;
      case "echo", "printf" ->
          arguments.stream().allMatch(word -> word.text().isEmpty() || word.text().equals("-n"));
      case "cat" ->
          arguments.size() == 1 && arguments.getFirst().text().matches("/dev/(null|zero|u?random)");
      default -> false;
    };
  }

  static Rule graver(@Nullable Rule one, Rule other) {
    return one != null && one.risk().atLeast(other.risk()) ? one : other;
  }
}
