package dev.thymus.scan.action;

import dev.thymus.scan.action.Arguments.Operand;
import dev.thymus.scan.action.Arguments.Option;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The general reading of a command that no rule matched: {@code tool noun verb}, or Verb-Noun. */
final class Verbs {
  private static final int REACH = 7;
  private static final int MOST_OPERANDS = 40;
  private static final int LONGEST = 80;
  private static final Set<String> DESTROYING = Rules.list("destroying_verbs");
  private static final Set<String> CLEARING = Rules.list("clearing_verbs");
  private static final Set<String> HARMLESS = Rules.list("harmless_verbs");
  private static final Set<String> MINOR = Rules.list("minor_nouns");
  private static final Set<String> STORES = Rules.list("store_nouns");

  private Verbs() {}

  static @Nullable Rule read(String program, Arguments arguments) {
    if (Rules.list("plain_programs").contains(program)) {
      return null;
    }
    List<String> name = parts(withoutExtension(program));
    if (name.size() > 1 && HARMLESS.contains(name.getFirst())) {
      return null;
    }
    Rule rule =
        name.size() > 1 || withoutExtension(program).length() + 1 < program.length()
            ? ofName(program, name)
            : null;
    return rule == null ? ofArguments(program, arguments) : rule;
  }

  private static @Nullable Rule ofName(String program, List<String> name) {
    boolean cmdlet = name.size() == 2 && program.indexOf('-') > 0 && program.indexOf('.') < 0;
    if (cmdlet && Rules.list("destroying_cmdlet_verbs").contains(name.getFirst())) {
      boolean minor = Rules.list("minor_cmdlet_nouns").stream().anyMatch(name.getLast()::endsWith);
      return Rules.named(minor ? "remove_setting" : "destroying_cmdlet");
    }
    return destroys(name, List.of()) && !hasAny(name, MINOR)
        ? Rules.named("destroying_program")
        : null;
  }

  private static @Nullable Rule ofArguments(String program, Arguments arguments) {
    List<Operand> operands = arguments.operands;
    if (asksForHelp(arguments)
        || (!operands.isEmpty() && operands.getFirst().text().equals("help"))) {
      return null;
    }
    List<String> before = List.of();
    int position = 0;
    for (int i = 0; i < Math.min(operands.size(), MOST_OPERANDS) && position < REACH; i++) {
      Operand operand = operands.get(i);
      List<String> parts = parts(operand.word().text());
      String next = i + 1 < operands.size() ? operands.get(i + 1).text() : "";
      boolean value = operand.option() != null && !operand.follows(Rules.list("verb_options"));
      if (!parts.isEmpty() && (!value || mayBeVerb(parts, position))) {
        boolean harmless =
            HARMLESS.contains(parts.getFirst())
                && !(operand.text().contains(":") && destroys(parts, List.of()));
        if (harmless && !value && !isNoun(program, position, parts, next)) {
          return ofOptions(arguments, true);
        }
        Rule rule = harmless ? null : ofVerb(parts, before, parts(next), arguments);
        if (rule != null) {
          return rule;
        }
        before = value ? before : parts;
      }
      position += value ? 0 : 1;
    }
    return ofOptions(arguments, false);
  }

  private static boolean asksForHelp(Arguments arguments) {
    List<Word> words = arguments.command.words();
    String last = words.getLast().text();
    return last.equals("-h")
        || (last.equals("help")
            && words.size() > 1
            && !words.get(words.size() - 2).text().startsWith("-"));
  }

  /** After an option that may take no value: {@code tool --local delete x}. */
  private static boolean mayBeVerb(List<String> parts, int position) {
    return position == 0
        ? parts.size() == 1
        : position == 1 && parts.size() > 1 && parts.getFirst().equals("delete");
  }

  /** A service may be named like a verb: {@code az appservice plan delete}, {@code aws deploy}. */
  private static boolean isNoun(String program, int position, List<String> parts, String next) {
    boolean deleted = Set.of("delete", "destroy", "remove", "rm").contains(next);
    return (position == 0 && Rules.list("noun_first_tools").contains(program))
        || (deleted
            && (parts.size() > 1 || Rules.list("verbs_or_nouns").contains(parts.getFirst())));
  }

  private static @Nullable Rule ofVerb(
      List<String> parts, List<String> before, List<String> after, Arguments arguments) {
    List<String> nouns = new ArrayList<>(before);
    nouns.addAll(after);
    boolean total =
        arguments.has("--all")
            || arguments.has("--hard")
            || arguments.has("--force")
            || arguments.has("--yes");
    if (destroys(parts, nouns)
        || (total && parts.size() == 1 && CLEARING.contains(parts.getFirst()))) {
      // The object is the last noun: delete-bucket-policy deletes a policy.
      List<String> object =
          parts.size() > 1 ? parts : before.isEmpty() && after.size() == 1 ? after : before;
      boolean minor =
          !object.isEmpty()
              && (MINOR.contains(object.getLast()) || MINOR.contains(object.getFirst()));
      return Rules.named(minor ? "remove_setting" : "destroying_verb");
    }
    return CLEARING.contains(parts.getFirst()) || CLEARING.contains(parts.getLast())
        ? Rules.named("clearing_verb")
        : null;
  }

  private static boolean destroys(List<String> parts, List<String> nouns) {
    if (parts.isEmpty() || hasAny(parts, Rules.list("undoing_words"))) {
      return false;
    }
    return hasAny(parts, DESTROYING)
        || (hasAny(parts, CLEARING) && (hasAny(parts, STORES) || hasAny(nouns, STORES)));
  }

  /** After a harmless verb, only an option that also names what it destroys counts. */
  private static @Nullable Rule ofOptions(Arguments arguments, boolean harmless) {
    for (Option option : arguments.options) {
      List<String> parts = parts(option.name().substring(option.name().startsWith("--") ? 2 : 1));
      if (option.off()
          || parts.isEmpty()
          || HARMLESS.contains(parts.getFirst())
          || hasAny(parts, MINOR)) {
        continue;
      }
      boolean alone =
          !harmless
              && parts.size() == 1
              && Rules.list("destroying_options").contains(parts.getFirst());
      boolean leads = !harmless || DESTROYING.contains(parts.getFirst());
      if (alone
          || (leads && parts.size() > 1 && destroys(parts, List.of()) && hasAny(parts, STORES))) {
        return Rules.named("destroying_option");
      }
    }
    return null;
  }

  private static boolean hasAny(List<String> parts, Set<String> words) {
    for (String part : parts) {
      if (words.contains(part)) {
        return true;
      }
    }
    return false;
  }

  private static String withoutExtension(String program) {
    int dot = program.lastIndexOf('.');
    return dot > 0 ? program.substring(0, dot) : program;
  }

  /** The words of delete-table, db:drop or deleteVolume; none for a path, a URL or free text. */
  private static List<String> parts(String word) {
    List<String> parts = new ArrayList<>(2);
    int start = 0;
    for (int i = 0; i <= word.length(); i++) {
      char c = i < word.length() ? word.charAt(i) : '-';
      boolean mark = c == '-' || c == '_' || c == ':';
      if (i > LONGEST || (!mark && !Character.isLetterOrDigit(c))) {
        return List.of();
      }
      if (mark
          || (i > start && Character.isUpperCase(c) && Character.isLowerCase(word.charAt(i - 1)))) {
        if (i > start) {
          parts.add(word.substring(start, i).toLowerCase(Locale.ROOT));
        }
        start = mark ? i + 1 : i;
      }
    }
    return parts;
  }
}
