package dev.thymus.scan.action;

import dev.thymus.scan.action.Arguments.Operand;
import dev.thymus.scan.action.syntax.Sentences;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Word;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the programs in other languages that a command is given: psql -c, python -c, cmd /c. */
final class Embedded {
  private static final Set<String> CODE_OPTIONS =
      Set.of("-c", "-e", "-E", "-p", "-r", "--eval", "--print", "--command", "--execute");
  private static final Set<String> SQL_OPTIONS =
      Set.of(
          "-c", "-e", "-q", "-Q", "--command", "--execute", "--query", "-query", "--sql", "-cmd");
  private static final Set<String> REDIS_VALUED =
      Set.of(
          "-h",
          "-p",
          "-a",
          "-n",
          "-u",
          "-s",
          "-r",
          "-i",
          "--user",
          "--pass",
          "--cacert",
          "--cert",
          "--key");

  /** A text and its language. */
  record Program(String text, Language language) {}

  private final Arguments arguments;
  private final Command command;
  private final Map<String, Word> files;
  private final List<Program> programs = new ArrayList<>(0);

  private Embedded(Arguments arguments, Map<String, Word> files) {
    this.arguments = arguments;
    this.command = arguments.command;
    this.files = files;
  }

  /** The files are those that the same script wrote. */
  static List<Program> in(Arguments arguments, Map<String, Word> files) {
    Embedded embedded = new Embedded(arguments, files);
    embedded.find(family(arguments.command.name()));
    return embedded.programs;
  }

  /** The name without a version: python for python3.12. */
  static String family(String name) {
    int end = name.length();
    while (end > 0 && (Character.isDigit(name.charAt(end - 1)) || name.charAt(end - 1) == '.')) {
      end--;
    }
    return end == 0 ? name : name.substring(0, end);
  }

  private void find(String name) {
    switch (name) {
      case "powershell", "pwsh" -> powerShell();
      case "cmd" -> rest(indexOf("(?i)//?[ck]") + 1, Language.POWERSHELL);
      case "iex", "invoke-expression" -> {
        arguments.operands.forEach(operand -> add(operand.word(), Language.POWERSHELL));
        input(Language.POWERSHELL);
      }
      case "start-process", "saps", "start" ->
          add(Word.of(joined(arguments.operands)), Language.POWERSHELL);
      case "forfiles" ->
          add(
              Word.of(command.words().getLast().text().replaceAll("(?i)@(path|file)", "\\$_")),
              Language.POWERSHELL);
      case "nc", "ncat", "netcat", "telnet" -> input(Language.REDIS);
      case "pnpm", "yarn", "bun" -> packageProgram(name);
      case "redis-cli", "valkey-cli", "keydb-cli", "iredis" -> redis();
      case "ansible" ->
          arguments.values(Set.of("-a", "--args")).forEach(value -> add(value, Language.SHELL));
      case "salt" -> rest(indexOf("cmd\\.(run|shell)") + 1, Language.SHELL);
      case "awk", "gawk", "osascript" ->
          arguments.operands.forEach(operand -> add(operand.word(), Language.CODE));
      case "git" -> gitAliases();
      case "crontab" -> crontab();
      default -> {
        if (Rules.list("interpreters").contains(name)) {
          interpreter(name);
        } else if (!command.wrapper()
            && Rules.list("shells").contains(name)
            && !arguments.has("-n")
            && arguments.hasOperand("*.sh")) {
          program(command.words().indexOf(arguments.operands.getFirst().word()));
        } else if (Rules.list("sql_clients").contains(name)) {
          sqlClient();
        } else if (!command.wrapper() && !Rules.list("plain_programs").contains(name)) {
          statementsInArguments();
        }
      }
    }
  }

  private void interpreter(String name) {
    List<Word> code = arguments.values(CODE_OPTIONS);
    code.forEach(value -> add(value, Language.CODE));
    input(Language.CODE);
    ownFiles(Language.CODE);
    int at = indexOf("-m") + 1;
    if (at == 0 && !arguments.operands.isEmpty() && code.isEmpty()) {
      at = command.words().indexOf(arguments.operands.getFirst().word());
    }
    if (at > 0 && at < command.words().size()) {
      // "python manage.py flush" and "php artisan db:wipe" are commands of their own.
      Word script = command.words().get(at);
      if (Set.of("eval", "runner", "r").contains(script.text())) {
        rest(at + 1, Language.CODE);
      } else if (script.known() && !name.startsWith("mongo") && !script.text().equals("-")) {
        program(at);
      }
    }
  }

  /** These managers run an installed package's program by its name alone: pnpm prisma. */
  private void packageProgram(String name) {
    if (!command.wrapper()
        && command.words().size() > 2
        && Rules.covers(command.words().get(1).text())) {
      program(1);
    } else if (name.equals("bun")) {
      arguments.values(CODE_OPTIONS).forEach(value -> add(value, Language.CODE));
    }
  }

  private void program(int from) {
    List<Word> words = command.words().subList(from, command.words().size());
    add(Word.of(CallCommands.quoted(words.stream().map(Word::text).toList())), Language.SHELL);
  }

  private void sqlClient() {
    arguments.values(SQL_OPTIONS).forEach(value -> add(value, Language.SQL));
    statementsInArguments();
    input(Language.SQL);
    ownFiles(Language.SQL);
  }

  /** Any tool may take a statement: bq query, wrangler d1 execute, aws athena, rails runner. */
  private void statementsInArguments() {
    boolean runs = Rules.list("sql_clients").contains(family(command.name()));
    for (Word word : command.arguments()) {
      String text = word.text();
      int equals = text.startsWith("-") ? text.indexOf('=') : -1;
      String key = (equals < 0 ? text : text.substring(0, equals)).toLowerCase(Locale.ROOT);
      runs |= Rules.list("statement_markers").contains(key);
      String value = text.substring(equals + 1);
      if (runs && value.indexOf(' ') > 0 && Sentences.isSql(value) && !Sentences.isProse(value)) {
        add(Word.of(value), Language.SQL);
      } else if (runs && Sentences.isCode(value)) {
        add(Word.of(value), Language.CODE);
      }
    }
    Word input = command.setting().input();
    if (runs && input != null && Sentences.isSql(input.text())) {
      add(input, Language.SQL);
    }
  }

  private void redis() {
    List<Operand> operands = arguments.operands;
    int first = 0;
    while (first < operands.size() && operands.get(first).follows(REDIS_VALUED)) {
      first++;
    }
    add(Word.of(joined(operands.subList(first, operands.size()))), Language.REDIS);
    input(Language.REDIS);
  }

  private void powerShell() {
    List<Word> words = command.words();
    for (int i = 1; i + 1 < words.size(); i++) {
      String option = words.get(i).text().toLowerCase(Locale.ROOT).replace('/', '-');
      if (option.length() > 1 && ("-encodedcommand".startsWith(option) || option.equals("-ec"))) {
        try {
          byte[] script = Base64.getMimeDecoder().decode(words.get(i + 1).text());
          add(Word.of(new String(script, StandardCharsets.UTF_16LE)), Language.POWERSHELL);
        } catch (IllegalArgumentException _) {
          // PowerShell refuses it too, and the rule for encoded commands still applies.
        }
        return;
      } else if (option.length() > 1 && "-command".startsWith(option)) {
        rest(i + 1, Language.POWERSHELL);
        return;
      }
    }
    input(Language.POWERSHELL);
    ownFiles(Language.POWERSHELL);
    arguments.operands.stream()
        .filter(operand -> !operand.text().matches("bypass|hidden|unrestricted|remotesigned"))
        .findFirst()
        .ifPresent(operand -> rest(words.indexOf(operand.word()), Language.POWERSHELL));
  }

  /** {@code git -c alias.x='!command' x}. */
  private void gitAliases() {
    for (Word word : command.arguments()) {
      int equals = word.text().startsWith("alias.") ? word.text().indexOf('=') : -1;
      if (equals > 0) {
        String body = word.text().substring(equals + 1);
        add(Word.of(body.startsWith("!") ? body.substring(1) : "git " + body), Language.SHELL);
      }
    }
  }

  private void crontab() {
    Word table = command.setting().input();
    for (String line : table == null ? List.<String>of() : table.text().lines().toList()) {
      String[] fields = line.strip().split("\\s+", line.startsWith("@") ? 2 : 6);
      add(Word.of(line.startsWith("#") ? "" : fields[fields.length - 1]), Language.SHELL);
    }
  }

  private void input(Language language) {
    add(command.setting().input(), language);
  }

  private void ownFiles(Language language) {
    for (Operand operand : files.isEmpty() ? List.<Operand>of() : arguments.operands) {
      String path = operand.word().text();
      add(files.get(path.startsWith("./") ? path.substring(2) : path), language);
    }
  }

  private int indexOf(String pattern) {
    for (int i = 1; i < Math.min(command.words().size(), 16); i++) {
      if (command.words().get(i).text().matches(pattern)) {
        return i;
      }
    }
    return -1;
  }

  private void rest(int from, Language language) {
    List<Word> words = command.words();
    if (from > 0) {
      String line =
          words.subList(from, words.size()).stream()
              .map(Word::text)
              .collect(Collectors.joining(" "));
      add(Word.of(line), language);
    }
  }

  private static String joined(List<Operand> operands) {
    return operands.stream().map(operand -> operand.word().text()).collect(Collectors.joining(" "));
  }

  private void add(@Nullable Word text, Language language) {
    if (text != null && !text.text().isBlank()) {
      programs.add(new Program(text.text(), language));
    }
  }
}
