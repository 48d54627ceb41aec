package dev.thymus.scan.action;

import dev.thymus.scan.action.Embedded.Program;
import dev.thymus.scan.action.syntax.CodeReader.Call;
import dev.thymus.scan.action.syntax.Commands;
import dev.thymus.scan.action.syntax.Sentences;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call in program code does: runs a command or a statement, or deletes files. */
final class Calls {
  private static final Set<String> FILE_MODULES =
      Set.of("os", "fs", "file", "fileutils", "promises", "fse", "deno", "fs-extra", "fs/promises");

  private Calls() {}

  /** The call as {@code code:name receiver arguments...}, for the rules to match. */
  static Command asCommand(Call call) {
    List<Word> words = new ArrayList<>();
    words.add(Word.of("code:" + call.name()));
    words.add(Word.of(call.receiver()));
    words.addAll(call.arguments());
    return Commands.of(words, null, call.start(), call.end());
  }

  static long weight(Call call) {
    return call.arguments().stream().mapToLong(word -> 1 + word.text().length() / 4).sum();
  }

  /** A computed path beside a listing of files, or Perl's implicit one, stands for each file. */
  static @Nullable Rule removal(Call call, Command command, boolean lists) {
    String name = call.name();
    boolean onFiles = FILE_MODULES.contains(call.receiver());
    boolean tree =
        Rules.list("tree_removing_calls").contains(name)
            || (name.equals("removesync") && onFiles)
            || (name.matches("rm(dir)?(sync)?|remove")
                && call.arguments().contains(Word.of("--recursive")));
    boolean file =
        name.matches("unlink(sync)?|rmsync") || (onFiles && name.matches("remove|delete|rm|rm_f"));
    if (!tree && !file) {
      return null;
    }
    Word path = call.arguments().isEmpty() ? Word.unknown("${value}") : call.arguments().getFirst();
    boolean each = (lists || call.arguments().isEmpty()) && path.text().startsWith("$");
    return each ? Rules.named("delete_many") : Removal.ofPath(path, tree, command);
  }

  static List<Program> programs(Call call) {
    boolean shell = Rules.list("shell_calls").contains(call.name());
    boolean sql = Rules.list("sql_calls").contains(call.name());
    boolean code = call.name().equals("eval") || call.name().equals("exec");
    if (call.arguments().isEmpty() || (!shell && !sql && !code)) {
      return List.of();
    }
    String first = call.arguments().getFirst().text();
    List<Program> programs = new ArrayList<>();
    if (sql && Sentences.isSql(first)) {
      programs.add(new Program(first, Language.SQL));
    } else if (code && Sentences.isCode(first)) {
      programs.add(new Program(first, Language.CODE));
    } else if (shell) {
      List<String> words = new ArrayList<>();
      for (Word word : call.arguments()) {
        if (word.text().equals("{") || Rules.list("call_options").contains(word.text())) {
          break;
        }
        words.add(word.text());
      }
      boolean line = words.size() < 2 || first.contains(" ");
      programs.add(new Program(line ? first : CallCommands.quoted(words), Language.SHELL));
    }
    return programs;
  }
}
