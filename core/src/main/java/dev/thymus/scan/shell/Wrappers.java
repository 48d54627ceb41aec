package dev.thymus.scan.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a program that runs other programs is asked to run. */
final class Wrappers {
  private static final Set<String> SHELLS =
      Set.of(
          "sh",
          "bash",
          "zsh",
          "dash",
          "ksh",
          "ash",
          "mksh",
          "csh",
          "tcsh",
          "fish",
          "rbash",
          "yash",
          "${shell}",
          "${bash}",
          "${0}");
  private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");
  private static final Set<String> FD_ACTIONS = Set.of("-x", "-X", "--exec", "--exec-batch");
  private static final Set<String> STANDARD_INPUT = Set.of("-", "/dev/stdin", "/dev/fd/0");
  private static final Word ITEM = Word.unknown(Word.ITEM);

  /** Something that a wrapper runs. */
  sealed interface Inner {}

  /** A program and its arguments. With {@code perItem}, it is run on names that are fed to it. */
  record Program(List<Word> words, boolean perItem) implements Inner {}

  /** Text for a shell, and its positional parameters. */
  record Text(Word script, List<Word> arguments) implements Inner {}

  private final Outputs outputs;
  private final Budget budget;

  Wrappers(Outputs outputs, Budget budget) {
    this.outputs = outputs;
    this.budget = budget;
  }

  static boolean isShell(String name) {
    return SHELLS.contains(name);
  }

  List<Inner> unwrap(String name, List<Word> words, @Nullable Word input) {
    List<Word> arguments = words.subList(1, words.size());
    if (isShell(name)) {
      return shell(arguments, input);
    }
    return switch (name) {
      case "eval" -> text(outputs.join(arguments, " "));
      case "trap" -> arguments.size() < 2 ? List.of() : trap(arguments);
      case "source", "." -> arguments.isEmpty() ? List.of() : file(arguments, input);
      case "find", "gfind" -> actions(arguments, FIND_ACTIONS, false);
      case "fd", "fdfind" -> actions(arguments, FD_ACTIONS, true);
      case "at", "batch" -> text(input);
      default -> {
        Wrapper wrapper = Wrapper.find(name, arguments);
        yield wrapper == null ? ownScript(words) : wrapped(wrapper, arguments, input);
      }
    };
  }

  private static List<Inner> text(@Nullable Word script) {
    return script == null ? List.of() : List.of(new Text(script, List.of()));
  }

  private static List<Inner> trap(List<Word> arguments) {
    Word action = arguments.get(arguments.getFirst().text().equals("--") ? 1 : 0);
    return action.text().startsWith("-") ? List.of() : text(action);
  }

  private List<Inner> shell(List<Word> arguments, @Nullable Word input) {
    boolean inline = false;
    boolean readsInput = false;
    int at = 0;
    for (; at < arguments.size(); at++) {
      String option = arguments.get(at).text();
      if (!option.startsWith("-") && !option.startsWith("+")) {
        break;
      } else if (option.startsWith("--")) {
        inline |= option.equals("--command");
        at += option.equals("--rcfile") || option.equals("--init-file") ? 1 : 0;
      } else if (option.equals("-n") && arguments.size() <= 2) {
        return List.of();
      } else {
        inline |= option.contains("c");
        readsInput |= option.contains("s");
        at += option.contains("o") || option.contains("O") ? 1 : 0;
      }
    }
    List<Word> rest = after(arguments, at);
    if (inline) {
      return rest.isEmpty() ? List.of() : List.of(new Text(rest.getFirst(), after(rest, 2)));
    }
    if (readsInput || rest.isEmpty()) {
      return input == null ? List.of() : List.of(new Text(input, rest));
    }
    return file(rest, input);
  }

  private List<Inner> file(List<Word> words, @Nullable Word input) {
    Word file = words.getFirst();
    Word script = STANDARD_INPUT.contains(file.text()) ? input : outputs.read(file);
    return script == null ? List.of() : List.of(new Text(script, after(words, 1)));
  }

  /** A file that the script wrote and now runs, with the interpreter that its first line names. */
  private List<Inner> ownScript(List<Word> words) {
    Word script = words.getFirst().text().contains("/") ? outputs.read(words.getFirst()) : null;
    if (script == null || !script.text().startsWith("#!")) {
      return script == null ? List.of() : file(words, null);
    }
    String interpreter = script.text().lines().findFirst().orElseThrow().substring(2);
    List<Word> program = new ArrayList<>(split(interpreter));
    program.addAll(words);
    return List.of(new Program(program, false));
  }

  private List<Inner> actions(List<Word> arguments, Set<String> openers, boolean appends) {
    List<Inner> inner = new ArrayList<>();
    for (int at = 0; at < arguments.size(); at++) {
      if (openers.contains(arguments.get(at).text())) {
        int start = ++at;
        while (at < arguments.size() && !endsAction(arguments, at)) {
          at++;
        }
        inner.add(new Program(fill(arguments.subList(start, at), "{}", ITEM, appends), true));
      }
    }
    return inner;
  }

  private static boolean endsAction(List<Word> arguments, int at) {
    String text = arguments.get(at).text();
    return text.equals(";") || (text.equals("+") && arguments.get(at - 1).text().equals("{}"));
  }

  private List<Inner> wrapped(Wrapper wrapper, List<Word> arguments, @Nullable Word input) {
    Wrapper.Call call = wrapper.read(arguments);
    List<Word> rest = call.command();
    if (call.script() != null) {
      return text(call.script());
    } else if (rest.isEmpty()) {
      return wrapper.opensShell() ? text(input) : List.of();
    }
    return switch (wrapper.form()) {
      case PROGRAM, DASHES -> List.of(new Program(rest, false));
      case TEXT -> text(outputs.join(rest, " "));
      case ITEMS -> perItem(wrapper, call, input);
    };
  }

  private List<Inner> perItem(Wrapper wrapper, Wrapper.Call call, @Nullable Word input) {
    List<Word> words = call.command();
    List<Word> items = List.of(ITEM);
    int list = words.indexOf(Word.of(":::"));
    if (list >= 0) {
      items = after(words, list + 1);
      words = words.subList(0, list);
    } else if (input != null && input.known() && !input.text().isBlank()) {
      items = call.placeholder() == null ? split(input.text()) : lines(input.text());
    }
    String placeholder = call.placeholder() == null ? "{}" : call.placeholder();
    List<Inner> inner = new ArrayList<>();
    if (call.placeholder() == null && !wrapper.name().equals("parallel")) {
      List<Word> all = new ArrayList<>(words);
      all.addAll(items);
      return List.of(new Program(all, true));
    }
    for (Word item : items) {
      List<Word> filled = fill(words, placeholder, item, call.placeholder() == null);
      inner.add(
          wrapper.name().equals("parallel")
              ? new Text(outputs.join(filled, " "), List.of())
              : new Program(filled, true));
    }
    return inner;
  }

  /** Puts the item in each placeholder, or at the end if there is none and it is to be appended. */
  private List<Word> fill(List<Word> words, String placeholder, Word item, boolean appends) {
    List<Word> filled = new ArrayList<>();
    boolean placed = false;
    for (Word word : words) {
      budget.spend((long) word.text().length() * (1 + (item.text() + placeholder).length() / 8));
      boolean here = word.text().contains(placeholder);
      String text = word.text().replace(placeholder, item.text());
      filled.add(here ? new Word(text, word.known() && item.known(), word.glob()) : word);
      placed |= here;
    }
    if (appends && !placed) {
      filled.add(item);
    }
    return filled;
  }

  private static List<Word> split(String text) {
    return lines(text.replace(' ', '\n').replace('\t', '\n').replace('\0', '\n'));
  }

  private static List<Word> lines(String text) {
    return text.lines().filter(line -> !line.isBlank()).map(Word::of).toList();
  }

  static List<Word> after(List<Word> words, int count) {
    return words.subList(Math.min(count, words.size()), words.size());
  }
}
