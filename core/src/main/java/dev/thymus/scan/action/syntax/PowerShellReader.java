package dev.thymus.scan.action.syntax;

import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Command.Setting;
import dev.thymus.scan.shell.Redirection;
import dev.thymus.scan.shell.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads PowerShell and cmd.exe into commands. Every block, parenthesis and subexpression is read as
 * commands of its own; one that holds only strings joined by {@code +} becomes their text.
 */
public final class PowerShellReader {
  private static final int MAX_DEPTH = 100;
  private static final int LONGEST_VALUE = 4096;
  private static final Word GROUP = Word.unknown("$(...)");
  private static final Set<String> KEYWORDS = Set.of("do", "else", "call", "return", ".", "then");
  private static final Set<String> MOVES = Set.of("cd", "chdir", "set-location", "sl", "pushd");

  /** The commands, and whether every quotation was closed and the nesting kept its bound. */
  public record Reading(List<Command> commands, boolean complete) {}

  /** A command being read. A text is one that began with a quotation or a variable. */
  private static final class Draft {
    final List<Word> words = new ArrayList<>();
    final List<Redirection> redirections = new ArrayList<>(0);
    @Nullable Command feeder;
    @Nullable String assigns;
    @Nullable String redirect;
    boolean text;
    boolean invoked;
    int start;
    int end;
  }

  private final PowerShellWords in;
  private final List<Command> commands = new ArrayList<>();
  private final Map<String, Word> variables = new HashMap<>();
  private final Deque<Draft> enclosing = new ArrayDeque<>();
  private Draft draft = new Draft();
  private String directory = ".";
  private boolean bounded = true;

  private PowerShellReader(String text) {
    in = new PowerShellWords(text, variables);
  }

  public static Reading read(String text) {
    PowerShellReader reader = new PowerShellReader(text);
    while (reader.bounded && reader.in.skipBlanks()) {
      reader.step();
    }
    reader.finish();
    while (!reader.enclosing.isEmpty()) {
      reader.leave();
      reader.finish();
    }
    return new Reading(reader.commands, reader.bounded && reader.in.terminated());
  }

  private void step() {
    int start = in.position();
    if (in.take("&&") || in.take("||") || in.take(";") || in.take("\n")) {
      boolean continues = draft.words.isEmpty() && draft.feeder != null;
      if (!continues) {
        finish();
      }
    } else if (in.take("|")) {
      Command fed = finish();
      draft.feeder = fed;
    } else if (in.take("&")) {
      if (!draft.words.isEmpty()) {
        finish();
      }
      draft.invoked = true;
    } else if (in.takeOpening()) {
      enclosing.push(draft);
      bounded = enclosing.size() <= MAX_DEPTH;
      Command feeder = draft.feeder;
      draft = new Draft();
      // A block in a pipeline works on what the pipeline brings.
      draft.feeder = feeder;
    } else if (in.take(")") || in.take("}")) {
      leave();
    } else if (in.take("2>&1") || in.take(",") || in.take("<")) {
      draft.end = in.position();
    } else if (in.take(">>") || in.take(">") || in.take("2>") || in.take("*>")) {
      draft.redirect = in.position() - start == 2 ? ">>" : ">";
    } else if (draft.words.isEmpty()
        && draft.assigns == null
        && (draft.assigns = in.assignee()) != null) {
      draft.start = start;
    } else {
      boolean text = in.seesText();
      add(in.word(), text, start);
    }
  }

  private void add(Word word, boolean text, int start) {
    draft.end = in.position();
    if (draft.redirect != null) {
      draft.redirections.add(new Redirection(draft.redirect, word));
      draft.redirect = null;
      return;
    }
    String lower = text ? "" : word.text().toLowerCase(Locale.ROOT);
    if (endsHeader(lower)) {
      draft.words.clear();
    }
    if (draft.words.isEmpty()) {
      draft.invoked |= lower.equals(".");
      if (KEYWORDS.contains(lower)) {
        return;
      }
      draft.text = text;
      draft.start = start;
    }
    draft.words.add(
        draft.words.isEmpty() && lower.startsWith("@") ? word.withText(lower.substring(1)) : word);
  }

  /** Whether the word is the first after cmd's {@code for ... in (...)} or {@code if exist x}. */
  private boolean endsHeader(String next) {
    List<Word> words = draft.words;
    String first = words.isEmpty() ? "" : words.getFirst().text();
    if (first.equalsIgnoreCase("if") && words.size() > 1) {
      String last = words.getLast().text();
      String test = words.get(words.size() - 2).text().toLowerCase(Locale.ROOT);
      return last.contains("==")
          || Set.of("exist", "defined", "errorlevel", "equ", "neq").contains(test);
    }
    return first.equalsIgnoreCase("for") && next.equals("do");
  }

  private void leave() {
    Word value = draft.text && !draft.invoked ? concatenation(draft.words) : null;
    int start = draft.start;
    Command inner = finish();
    if (!enclosing.isEmpty()) {
      draft = enclosing.pop();
      if (inner != null && value == null && draft.feeder == null) {
        draft.feeder = inner;
      }
      add(value == null ? GROUP : value, true, start);
    }
  }

  private static @Nullable Word concatenation(List<Word> words) {
    StringBuilder text = new StringBuilder();
    boolean known = true;
    for (int i = 0; i < words.size(); i++) {
      if (i % 2 == 0) {
        text.append(words.get(i).text());
        known &= words.get(i).known();
      } else if (!words.get(i).text().equals("+")) {
        return null;
      }
    }
    return new Word(text.toString(), known, text.indexOf("*") >= 0);
  }

  private @Nullable Command finish() {
    Draft done = draft;
    draft = new Draft();
    draft.feeder = enclosing.isEmpty() ? null : enclosing.peek().feeder;
    if (done.assigns != null) {
      Word value = done.text && !done.invoked ? concatenation(done.words) : null;
      // Only the first, unconditional assignment is trusted; any other may or may not have run.
      boolean certain = enclosing.isEmpty() && !variables.containsKey(done.assigns);
      boolean usable = certain && value != null && value.text().length() <= LONGEST_VALUE;
      variables.put(done.assigns, usable ? value : Word.unknown("${" + done.assigns + "}"));
    }
    if (done.words.isEmpty()) {
      return null;
    }
    // A string on its own is printed. In cmd.exe it is a program, if arguments follow it.
    boolean printed = done.text && !done.invoked && (done.words.size() == 1 || !isPath(done.words));
    Word first = done.words.getFirst();
    if (!first.known() && first.text().toLowerCase(Locale.ROOT).endsWith(".delete")) {
      done.words.set(0, Word.unknown(Word.ITEM + ".delete"));
    } else if (printed || (done.words.size() > 1 && done.words.get(1).text().equals("="))) {
      done.words.addFirst(Word.of("echo"));
    }
    Command feeder = done.feeder;
    Word input =
        feeder != null && Set.of("echo", "write-output").contains(feeder.name())
            ? concatenation(feeder.arguments())
            : null;
    Setting setting = new Setting(List.of(), List.of(directory), input, feeder);
    Command command =
        new Command(
            done.words,
            done.redirections,
            setting,
            false,
            done.start,
            Math.max(done.start, done.end));
    commands.add(command);
    follow(command);
    return command;
  }

  private static boolean isPath(List<Word> words) {
    return words.getFirst().text().toLowerCase(Locale.ROOT).endsWith(".exe");
  }

  private void follow(Command command) {
    String last = command.words().getLast().text();
    if (last.length() > LONGEST_VALUE || command.arguments().isEmpty()) {
      return;
    }
    if (MOVES.contains(command.name())) {
      boolean absolute = last.contains(":") || last.matches("[\\\\/~$].*");
      directory = absolute || directory.length() > LONGEST_VALUE ? last : directory + "/" + last;
    } else if (command.name().equals("set") && last.contains("=")) {
      String[] sides = last.split("=", 2);
      variables.put(
          sides[0].toLowerCase(Locale.ROOT), command.words().getLast().withText(sides[1]));
    }
  }
}
