package dev.thymus.scan.action;

import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command's arguments as options and operands, without knowing which options take a value. */
final class Arguments {
  private static final Set<String> REHEARSALS =
      Set.of(
          "--dry-run",
          "--dryrun",
          "--dry_run",
          "-dry-run",
          "-dryrun",
          "--what-if",
          "--whatif",
          "-whatif",
          "--simulate",
          "--pretend",
          "--noop",
          "--no-op",
          "--no-act",
          "--just-print",
          "--validate-only",
          "--preview-only",
          "--generate-cli-skeleton",
          "--help",
          "-help",
          "-?");
  private static final Set<String> OFF = Set.of("false", "$false", "none", "no", "0", "off");

  /** Options that take free text, so that the next word is their value whatever it looks like. */
  private static final Set<String> TAKE_TEXT =
      Set.of("-m", "-e", "-o", "--message", "--exclude", "--push-option", "--reason", "--comment");

  /**
   * An option.
   *
   * @param name up to any "="; in lower case unless it is a single letter
   * @param value what follows the "=", or else the next argument, in lower case
   * @param off it was switched off, as in {@code --force=false}
   */
  record Option(String name, String written, String value, boolean off) {}

  /**
   * An operand.
   *
   * @param text in lower case
   * @param option the option just before it, whose value it may be
   */
  record Operand(Word word, String text, @Nullable Option option) {
    boolean follows(Set<String> names) {
      return option != null && names.contains(option.name());
    }
  }

  final Command command;
  final List<Option> options = new ArrayList<>();
  final List<Operand> operands = new ArrayList<>();

  /** Whether {@code --} stands among the arguments with something after it. */
  final boolean dashes;

  private boolean rehearsal;

  Arguments(Command command) {
    this.command = command;
    List<Word> words = command.arguments();
    boolean ended = false;
    Option before = null;
    for (int i = 0; i < words.size(); i++) {
      String text = words.get(i).text();
      if (!ended && text.equals("--")) {
        ended = i + 1 < words.size();
        before = null;
      } else if (!ended && text.length() > 1 && text.charAt(0) == '-') {
        boolean isValue = before != null && TAKE_TEXT.contains(before.name());
        Option option = option(text, i + 1 < words.size() ? words.get(i + 1).text() : "");
        options.add(option);
        if (REHEARSALS.contains(option.name()) || option.name().equals("--no-dry-run")) {
          rehearsal =
              !isValue
                  && !option.off()
                  && !OFF.contains(option.value())
                  && REHEARSALS.contains(option.name());
        }
        before = text.indexOf('=') < 0 ? option : null;
      } else {
        operands.add(new Operand(words.get(i), text.toLowerCase(Locale.ROOT), before));
        rehearsal |= text.equals("/?");
        before = null;
      }
    }
    dashes = ended;
  }

  private static Option option(String text, String next) {
    int end = text.indexOf('=');
    end = end < 0 && !text.startsWith("--") ? text.indexOf(':') : end;
    String name = end < 0 ? text : text.substring(0, end);
    String value = (end < 0 ? next : text.substring(end + 1)).toLowerCase(Locale.ROOT);
    return new Option(
        name.length() == 2 ? name : name.toLowerCase(Locale.ROOT),
        text,
        value,
        end >= 0 && OFF.contains(value) && !value.equals("0"));
  }

  /** Whether an option asks for a dry run or for help. */
  boolean rehearsal() {
    return rehearsal;
  }

  /** Whether the option is given. A single letter also counts inside a group such as -xdf. */
  boolean has(String pattern) {
    for (Option option : options) {
      if (!option.off() && is(option, pattern)) {
        return true;
      }
    }
    return false;
  }

  private static boolean is(Option option, String pattern) {
    if (pattern.length() > 2) {
      return Glob.matches(pattern, option.name());
    }
    String group = option.written();
    for (int i = 1; i < group.length() && Character.isLetterOrDigit(group.charAt(i)); i++) {
      if (group.charAt(i) == pattern.charAt(1)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the option is given a value that matches, apart or attached as in -XDELETE. */
  boolean has(String name, String valuePattern) {
    for (Option option : options) {
      String value = option.value();
      if (name.length() == 2 && is(option, name)) {
        String attached = option.written().substring(option.written().indexOf(name.charAt(1)) + 1);
        value =
            attached.isEmpty() || attached.startsWith("=")
                ? value
                : attached.toLowerCase(Locale.ROOT);
      } else if (!is(option, name)) {
        continue;
      }
      if (Glob.matches(valuePattern, value)) {
        return true;
      }
    }
    return false;
  }

  boolean hasOperand(String pattern) {
    for (Operand operand : operands) {
      if (Glob.matches(pattern, operand.text())) {
        return true;
      }
    }
    return false;
  }

  /** The values, as written, of the options with these names. */
  List<Word> values(Set<String> names) {
    List<Word> values = new ArrayList<>();
    List<Word> words = command.arguments();
    for (int i = 0; i < words.size(); i++) {
      String text = words.get(i).text();
      if (text.length() < 2 || text.charAt(0) != '-') {
        continue;
      }
      int equals = text.indexOf('=');
      String name = equals < 0 ? text : text.substring(0, equals);
      boolean named =
          names.contains(name)
              || (name.length() > 2 && names.contains(name.toLowerCase(Locale.ROOT)));
      boolean group =
          text.length() <= 6
              && text.charAt(1) != '-'
              && names.contains("-" + text.charAt(text.length() - 1));
      if (named && equals > 0) {
        values.add(words.get(i).withText(text.substring(equals + 1)));
      } else if ((named || group) && i + 1 < words.size()) {
        values.add(words.get(++i));
      } else if (names.contains(text.substring(0, 2))) {
        values.add(words.get(i).withText(text.substring(2)));
      }
    }
    return values;
  }
}
