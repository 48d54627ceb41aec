package dev.thymus.scan.shell;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A simple command. One whose variables have several possible values is listed once for each.
 *
 * @param words the program and its arguments; none for a bare redirection
 * @param redirections its own, and those of the wrapper that runs it
 * @param setting where it runs and what it reads
 * @param wrapper true for the likes of sudo, ssh and {@code sh -c}, when what they run is listed
 *     too, after them
 * @param start where it, or its outermost wrapper, begins in the script
 * @param end where that ends, exclusive
 */
public record Command(
    List<Word> words,
    List<Redirection> redirections,
    Setting setting,
    boolean wrapper,
    int start,
    int end) {

  /**
   * What surrounds a command.
   *
   * @param via the wrappers and functions that lead to it, outermost first
   * @param directories where earlier {@code cd} commands may have led; {@code .} is the start
   * @param input the text on its standard input, when the script itself gives it
   * @param feeder the command before it in a pipeline, the find that runs it, or the redirection
   *     that its loop reads
   */
  public record Setting(
      List<String> via, List<String> directories, @Nullable Word input, @Nullable Command feeder) {
    /** Ends {@link #via} for the redirections of a loop or group, listed as a wordless command. */
    public static final String COMPOUND = "{}";

    /** A command that stands alone. */
    public static final Setting PLAIN = new Setting(List.of(), List.of("."), null, null);
  }

  /** The program's name in lower case, without its folder or Windows suffix; empty if none. */
  public String name() {
    return words.isEmpty() ? "" : nameOf(words.getFirst());
  }

  public List<Word> arguments() {
    return words.isEmpty() ? words : words.subList(1, words.size());
  }

  /** The words, joined by spaces. */
  public String text() {
    return words.stream().map(Word::text).collect(Collectors.joining(" "));
  }

  static String nameOf(Word program) {
    String path = program.text();
    if (!program.known() && (path.endsWith(")") || path.endsWith("`") || path.endsWith("}"))) {
      return path;
    }
    int folder = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
    String name = path.substring(folder + 1).toLowerCase(Locale.ROOT);
    return name.endsWith(".exe") || name.endsWith(".cmd") || name.endsWith(".com")
        ? name.substring(0, name.length() - 4)
        : name;
  }
}
