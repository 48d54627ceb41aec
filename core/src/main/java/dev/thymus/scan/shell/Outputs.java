package dev.thymus.scan.shell;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out what the commands that are used to spell out other commands will print. */
final class Outputs {
  private static final String FILE_START = "<(printf %s ";

  private final Map<String, Word> files = new HashMap<>();
  private final Budget budget;

  Outputs(Budget budget) {
    this.budget = budget;
  }

  /** A process substitution whose text is known, as a file name that {@link #read} can open. */
  static String asFile(Word text) {
    return FILE_START + text.text() + ")";
  }

  Map<String, Word> files() {
    return files;
  }

  /** The text of a file that the script wrote. */
  @Nullable Word read(Word file) {
    String path = file.text();
    if (path.startsWith(FILE_START) && path.endsWith(")")) {
      return Word.unknown(path.substring(FILE_START.length(), path.length() - 1));
    }
    return files.isEmpty() ? null : files.get(key(path));
  }

  /** Notes what a command writes to files. */
  void record(Command command) {
    for (Redirection redirection : command.redirections()) {
      if (redirection.writes() && !redirection.target().text().startsWith("/dev/")) {
        write(redirection.target(), of(command), !redirection.truncates());
      }
    }
    if (command.setting().input() != null && command.name().equals("tee")) {
      boolean appends = has(command, "-a");
      operands(command).forEach(file -> write(file, command.setting().input(), appends));
    }
  }

  private void write(Word file, @Nullable Word text, boolean appends) {
    Word before = appends ? read(file) : null;
    if (text != null) {
      files.put(key(file.text()), before == null ? text : join(List.of(before, text), ""));
    }
  }

  private static String key(String path) {
    return path.startsWith("./") ? path.substring(2) : path;
  }

  /** What the command prints, or null when that cannot be told. */
  @Nullable Word of(Command command) {
    Word input = command.setting().input();
    List<Word> arguments = command.arguments();
    return switch (command.name()) {
      case "echo" -> echo(arguments);
      case "printf" -> arguments.isEmpty() ? null : printf(arguments);
      case "pwd" -> Word.of(".");
      case "mktemp" -> Word.unknown("/tmp/${mktemp}");
      case "which" -> arguments.size() == 1 ? located(arguments.getFirst()) : null;
      case "command" -> has(command, "-v") ? located(arguments.getLast()) : null;
      case "tee" -> input;
      case "cat" -> {
        List<Word> names = operands(command);
        yield names.isEmpty() ? input : names.size() == 1 ? read(names.getFirst()) : null;
      }
      default -> input == null || !input.known() ? null : filter(command, input.text());
    };
  }

  private static Word located(Word program) {
    return program.withText("/usr/bin/" + program.text());
  }

  private @Nullable Word filter(Command command, String input) {
    budget.spend(input.length());
    boolean decodes = has(command, "-d") || has(command, "--decode") || has(command, "-di");
    return switch (command.name()) {
      case "base64", "openssl" ->
          decodes || has(command, "-D")
              ? decode(() -> Base64.getMimeDecoder().decode(input))
              : null;
      case "xxd" ->
          command.text().contains("-r")
              ? decode(() -> HexFormat.of().parseHex(input.replaceAll("\\s", "")))
              : null;
      case "rev" ->
          Word.of(
              String.join(
                  "\n",
                  input
                      .lines()
                      .map(line -> new StringBuilder(line).reverse().toString())
                      .toList()));
      case "tr" -> translate(input, command.arguments());
      default -> null;
    };
  }

  private static @Nullable Word decode(Supplier<byte[]> decoder) {
    try {
      return Word.of(new String(decoder.get(), StandardCharsets.UTF_8).replace("\0", ""));
    } catch (IllegalArgumentException _) {
      return null;
    }
  }

  private @Nullable Word translate(String input, List<Word> sets) {
    if (sets.size() != 2 || !join(sets, "").known() || join(sets, "").text().contains("[:")) {
      return null;
    }
    boolean deletes = sets.getFirst().text().equals("-d");
    String from = spellOut(sets.get(deletes ? 1 : 0).text());
    String to = spellOut(sets.get(1).text());
    if (to.isEmpty() || (!deletes && from.startsWith("-"))) {
      return null;
    }
    budget.spend((long) input.length() * (from.length() / 16));
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < input.length(); i++) {
      int index = from.lastIndexOf(input.charAt(i));
      if (index < 0) {
        out.append(input.charAt(i));
      } else if (!deletes) {
        out.append(to.charAt(Math.min(index, to.length() - 1)));
      }
    }
    return Word.of(out.toString());
  }

  private String spellOut(String written) {
    String set = Escapes.decode(written);
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < set.length(); i++) {
      int first = set.charAt(i);
      if (i + 2 < set.length() && set.charAt(i + 1) == '-') {
        i += 2;
      }
      for (int c = first; c <= set.charAt(i); c++) {
        budget.spend(1);
        out.append((char) c);
      }
    }
    return out.toString();
  }

  private Word echo(List<Word> arguments) {
    int first = 0;
    String options = "";
    while (first < Math.min(arguments.size(), 3) && isEchoOption(arguments.get(first).text())) {
      options += arguments.get(first++).text();
    }
    Word line = join(arguments.subList(first, arguments.size()), " ");
    String text = options.contains("e") ? Escapes.decode(line.text()) : line.text();
    return line.withText(options.contains("n") ? text : text + "\n");
  }

  private static boolean isEchoOption(String text) {
    return text.startsWith("-") && text.matches("-[neE]+");
  }

  private @Nullable Word printf(List<Word> arguments) {
    String format = Escapes.decode(arguments.getFirst().text());
    StringBuilder out = new StringBuilder();
    int next = 1;
    int before;
    do {
      before = next;
      budget.spend(format.length());
      for (int i = 0; i < format.length(); i++) {
        char kind = format.charAt(i) == '%' && i + 1 < format.length() ? format.charAt(++i) : 0;
        if (kind == 0 || kind == '%') {
          out.append(format.charAt(i));
        } else if ("sbd".indexOf(kind) < 0) {
          return null;
        } else if (next < arguments.size()) {
          String argument = arguments.get(next++).text();
          out.append(kind == 'b' ? Escapes.decode(argument) : argument);
        }
      }
    } while (next > before && next < arguments.size());
    return join(arguments, "").withText(out.toString());
  }

  Word join(List<Word> words, String separator) {
    StringBuilder text = new StringBuilder();
    boolean known = true;
    for (int i = 0; i < words.size(); i++) {
      text.append(i == 0 ? "" : separator).append(words.get(i).text());
      known &= words.get(i).known();
    }
    budget.spend(text.length() / 4);
    return new Word(text.toString(), known, false);
  }

  private static boolean has(Command command, String option) {
    return command.words().contains(Word.of(option));
  }

  private static List<Word> operands(Command command) {
    return command.arguments().stream().filter(word -> !word.text().startsWith("-")).toList();
  }
}
