package dev.thymus.scan.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How one program takes the command that it runs: a line of {@code wrappers.txt}. */
record Wrapper(
    String name,
    List<String> path,
    Form form,
    int operands,
    List<String> valued,
    List<String> scripts,
    List<String> stops) {

  enum Form {
    PROGRAM,
    DASHES,
    TEXT,
    ITEMS
  }

  /** What the arguments ask for: a command, or the value of an option that takes a script. */
  record Call(List<Word> command, @Nullable Word script, @Nullable String placeholder) {}

  /** How far into the arguments a subcommand may stand, after the program's own options. */
  private static final int SUBCOMMAND_REACH = 12;

  private static final Map<String, List<String[]>> LINES = load();
  private static final Call NOTHING = new Call(List.of(), null, null);

  static @Nullable Wrapper find(String name, List<Word> arguments) {
    for (String[] columns : LINES.getOrDefault(name, List.of())) {
      List<String> path = words(columns[1]);
      if (afterPath(path, arguments) >= 0) {
        return new Wrapper(
            name,
            path,
            Form.valueOf(columns[2].toUpperCase(Locale.ROOT)),
            Integer.parseInt(columns[3]),
            words(columns[4]),
            words(columns[5]),
            words(columns[6]));
      }
    }
    return null;
  }

  /** Whether, given no command, it starts a shell that reads the standard input. */
  boolean opensShell() {
    return List.of("ssh", "su", "sudo", "doas", "chroot", "adb", "wsl").contains(name);
  }

  Call read(List<Word> arguments) {
    int skip = operands;
    String placeholder = null;
    int dashes = form == Form.DASHES ? arguments.indexOf(Word.of("--")) : -1;
    for (int at = afterPath(path, arguments); at < arguments.size(); at++) {
      Word word = arguments.get(at);
      String text = word.text();
      if (text.equals("--")) {
        return new Call(
            Wrappers.after(arguments, at + 1 + (dashes < 0 ? skip : 0)), null, placeholder);
      } else if (!text.startsWith("-")) {
        boolean setting = form != Form.TEXT && isAssignment(text);
        if (dashes < 0 && !setting && skip-- <= 0) {
          return new Call(Wrappers.after(arguments, at), null, placeholder);
        }
        continue;
      }
      int end = optionEnd(text);
      String option =
          text.startsWith("--") || end < 2 ? text.substring(0, end) : shortName(text, end);
      if (stops.contains(option)) {
        return NOTHING;
      } else if (form == Form.ITEMS && (option.equals("-i") || option.equals("--replace"))) {
        placeholder = "{}";
      }
      if (takesValue(option)) {
        boolean attached = end < text.length();
        if (!attached && ++at == arguments.size()) {
          break;
        }
        int valueStart = attached && text.charAt(end) == '=' ? end + 1 : end;
        Word value = attached ? word.withText(text.substring(valueStart)) : arguments.get(at);
        if (scripts.contains(option)) {
          return new Call(List.of(), value, null);
        } else if (form == Form.ITEMS && (option.equals("-I") || option.equals("-J"))) {
          placeholder = value.text().isEmpty() ? "{}" : value.text();
        }
      }
    }
    return NOTHING;
  }

  private String shortName(String text, int end) {
    return takesValue(text.substring(0, end)) ? text.substring(0, end) : "-" + text.charAt(end - 1);
  }

  /** Where the option's name ends: at "=", or at the first letter of a group that takes a value. */
  private int optionEnd(String text) {
    if (text.startsWith("--") || takesValue(text)) {
      return text.contains("=") ? text.indexOf('=') : text.length();
    }
    for (int i = 1; i < text.length(); i++) {
      if (takesValue("-" + text.charAt(i))) {
        return i + 1;
      }
    }
    return text.length();
  }

  private boolean takesValue(String option) {
    return valued.contains(option) || scripts.contains(option);
  }

  private static boolean isAssignment(String text) {
    int end = 0;
    while (end < text.length() && Cursor.inName(text.charAt(end))) {
      end++;
    }
    return end > 0 && text.startsWith("=", end);
  }

  /** The index after the subcommands, which options and their values may precede, or -1. */
  private static int afterPath(List<String> path, List<Word> arguments) {
    int at = 0;
    for (String step : path) {
      boolean afterOption = false;
      for (; at < arguments.size() && !arguments.get(at).text().equals(step); at++) {
        boolean option = arguments.get(at).text().startsWith("-");
        if ((!option && !afterOption) || at > SUBCOMMAND_REACH) {
          return -1;
        }
        afterOption = option;
      }
      if (at++ >= arguments.size()) {
        return -1;
      }
    }
    return at;
  }

  private static List<String> words(String column) {
    return column.isEmpty() ? List.of() : List.of(column.split(" "));
  }

  private static Map<String, List<String[]>> load() {
    Map<String, List<String[]>> lines = new HashMap<>();
    try (InputStream in =
        Objects.requireNonNull(Wrapper.class.getResourceAsStream("wrappers.txt"))) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        if (line.isEmpty() || line.startsWith("#")) {
          continue;
        }
        String[] written = line.split(";");
        String[] columns = new String[7];
        for (int i = 0; i < columns.length; i++) {
          columns[i] = i < written.length ? written[i].strip() : "";
        }
        for (String name : words(columns[0])) {
          lines.putIfAbsent(name, new ArrayList<>());
          Objects.requireNonNull(lines.get(name)).add(columns);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }
}
