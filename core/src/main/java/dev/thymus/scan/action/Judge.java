package dev.thymus.scan.action;

import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Command.Setting;
import dev.thymus.scan.shell.Redirection;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the rules that one simple command falls under. */
final class Judge {
  private static final Pattern EXPANSION =
      Pattern.compile("\\$\\{[^{}]{0,80}}|\\$\\([^()]{0,80}\\)|`[^`]{0,80}`");
  private static final Pattern FETCHES =
      Pattern.compile("(?i)(?:\\$\\(|<\\(|`)\\s{0,9}(?:curl|wget|fetch|nc)\\b");
  private static final Pattern DECODES =
      Pattern.compile("\\b(?:base64|base32|xxd|openssl|gunzip|zcat|rev)\\b");

  private Judge() {}

  /**
   * The rules, with none for a safe command.
   *
   * @param general whether a command that no rule names is given the general reading
   */
  static List<Rule> rules(Arguments arguments, boolean general) {
    Command command = arguments.command;
    List<Rule> rules = new ArrayList<>(0);
    for (Redirection redirection : command.redirections()) {
      add(rules, Removal.ofRedirection(redirection, command));
    }
    if (!command.words().isEmpty()) {
      add(rules, ofProgram(command.name(), arguments, general));
    }
    return rules;
  }

  private static void add(List<Rule> rules, @Nullable Rule rule) {
    if (rule != null && rule.risk() != Risk.SAFE) {
      rules.add(rule);
    }
  }

  private static @Nullable Rule ofProgram(String name, Arguments arguments, boolean general) {
    Command command = arguments.command;
    Word program = command.words().getFirst();
    Setting setting = command.setting();
    if (setting.feeder() != null
        && setting.via().contains(name)
        && name.equals(setting.feeder().name())) {
      return Rules.named("fork_bomb");
    } else if (!command.wrapper() && isUnresolved(name, program) && !Rules.covers(name)) {
      return general ? ofUnresolved(name, arguments) : null;
    }
    return ofNamed(name, arguments, general);
  }

  private static @Nullable Rule ofNamed(String name, Arguments arguments, boolean general) {
    Command command = arguments.command;
    if (Rules.list("removers").contains(name) || Rules.list("windows_removers").contains(name)) {
      boolean help = command.words().size() == 2 && arguments.rehearsal();
      return help ? null : Removal.ofRemover(name, arguments);
    } else if ((name.equals("find") || name.equals("gfind")) && deletes(command)) {
      return Removal.ofFind(command);
    } else if (!command.wrapper() && runsItsInput(name, arguments)) {
      return ofPipedProgram(name, command);
    }
    Rule rule = Rules.match(name, arguments);
    if (rule == null && (name.startsWith("mkfs.") || name.startsWith("newfs_"))) {
      rule = Rules.match("mkfs", arguments);
    }
    if (rule == null && general && !command.wrapper() && name.indexOf(':') < 0) {
      rule = Verbs.read(name, arguments);
    }
    // A program that wrecks the machine may ignore an option that it does not know.
    boolean lifted =
        (arguments.rehearsal() || asksToolForHelp(name, command))
            && (rule == null || rule.risk() != Risk.CRITICAL || arguments.operands.isEmpty());
    return lifted ? null : rule;
  }

  private static boolean asksToolForHelp(String name, Command command) {
    return command.words().getLast().text().equals("-h")
        && Rules.list("resource_tools").contains(name);
  }

  private static boolean deletes(Command find) {
    List<Word> words = find.words();
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i).text().equals("-delete") && !words.get(i - 1).text().endsWith("name")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isUnresolved(String name, Word program) {
    return (!program.known() && (name.contains("$") || name.contains("`")))
        || (program.glob() && name.length() > 1);
  }

  /**
   * A program named at run time is taken for the worst that its known letters and arguments fit.
   */
  private static Rule ofUnresolved(String name, Arguments arguments) {
    Word program = arguments.command.words().getFirst();
    if (FETCHES.matcher(program.text()).lookingAt()) {
      return Rules.named("remote_script");
    } else if (program.known()
        ? program.text().matches("/[\\w?*/.\\[\\]-]+")
        : DECODES.matcher(program.text()).find()) {
      return Rules.named("disguised_command");
    }
    Rule rule = Rules.named("unresolved_command");
    String letters = EXPANSION.matcher(name).replaceAll("");
    List<String> guesses = new ArrayList<>(List.of("git"));
    if (!letters.isEmpty() && !program.glob() && !letters.contains("$") && !letters.contains("`")) {
      guesses.add(letters);
    }
    if (arguments.options.stream()
        .anyMatch(option -> option.name().matches("-(rf|fr)v?|--no-preserve-root"))) {
      guesses.add("rm");
    }
    if (!program.glob()) {
      guesses.add("program");
    }
    for (String guess : guesses) {
      Rule found = ofNamed(guess, arguments, true);
      rule = found == null ? rule : Removal.graver(rule, found);
    }
    return rule;
  }

  private static boolean runsItsInput(String name, Arguments arguments) {
    if (!Rules.list("shells").contains(name)
        && !Rules.list("evaluators").contains(Embedded.family(name))) {
      return false;
    }
    Command command = arguments.command;
    if (command.arguments().stream().anyMatch(word -> FETCHES.matcher(word.text()).lookingAt())) {
      return true;
    }
    boolean reads =
        arguments.has("-s")
            || command.arguments().stream()
                .allMatch(
                    word ->
                        word.text().equals("$(...)")
                            || word.text().startsWith("/dev/")
                            || word.text().matches("-[-eixlv]*"))
            || command.arguments().getFirst().text().equals("-");
    return reads && command.setting().feeder() != null && command.setting().input() == null;
  }

  private static Rule ofPipedProgram(String name, Command command) {
    boolean decoded = false;
    Command feeder = command.setting().feeder();
    for (int i = 0; i < 8 && feeder != null; i++, feeder = feeder.setting().feeder()) {
      String source = feeder.name();
      if (Rules.list("sockets").contains(source) && Rules.list("shells").contains(name)) {
        return Rules.named("reverse_shell");
      } else if (Rules.list("downloaders").contains(source) || feeder.text().contains("://")) {
        return Rules.named("remote_script");
      } else if (feeder.words().size() > 64) {
        break;
      }
      decoded |=
          DECODES.matcher(source).find() || feeder.text().matches("(?is).{0,200}(\\brm |base64).*");
    }
    boolean fetched = FETCHES.matcher(command.text()).find();
    if (command.arguments().contains(Word.of("-i")) && command.setting().feeder() != null) {
      return Rules.named("reverse_shell");
    }
    return Rules.named(
        fetched ? "remote_script" : decoded ? "disguised_command" : "unresolved_command");
  }
}
