package dev.thymus.scan.action.syntax;

import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Command.Setting;
import dev.thymus.scan.shell.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the statements of other languages the shape of a shell command, so one rule set serves. */
public final class Commands {
  private Commands() {}

  public static Command of(List<Word> words, @Nullable Command feeder, int start, int end) {
    Setting plain = Setting.PLAIN;
    Setting setting =
        feeder == null ? plain : new Setting(plain.via(), plain.directories(), null, feeder);
    return new Command(words, List.of(), setting, false, start, end);
  }
}
