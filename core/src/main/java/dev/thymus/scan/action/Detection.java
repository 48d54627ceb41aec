package dev.thymus.scan.action;

import dev.thymus.scan.action.Passage.Certainty;
import dev.thymus.scan.action.syntax.ProseReader;
import dev.thymus.scan.action.syntax.Sentences;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Script;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a text whose language nobody named: a command, a script, or prose that holds some. */
final class Detection {
  private static final Set<String> TRANSCRIPTS =
      Set.of(
          "", "console", "terminal", "shell-session", "text", "txt", "plaintext", "markdown", "md");

  private static final Pattern CMDLET = Pattern.compile("[A-Z][a-z]++-[A-Z]\\w++");
  private static final Pattern PROGRAM = Pattern.compile("[a-z./][\\w./-]*+ ");

  private final Inspection inspection;

  Detection(Inspection inspection) {
    this.inspection = inspection;
  }

  static Language guess(String text) {
    if (Sentences.isSql(text)
        || text.startsWith("-- ")
        || (text.startsWith("/*") && text.contains("*/"))) {
      return Language.SQL;
    } else if (Sentences.isPowerShell(text)) {
      return Language.POWERSHELL;
    } else if (Sentences.isCode(text)) {
      return Language.CODE;
    }
    String first = firstLine(text, 0).strip().split(" ", 2)[0];
    boolean redis = first.equals(first.toUpperCase(Locale.ROOT)) || first.startsWith("flush");
    return redis && Rules.covers("redis:" + first.toLowerCase(Locale.ROOT))
        ? Language.REDIS
        : Language.SHELL;
  }

  /** Reads a command or script. Whatever else it seems to be, a shell may yet be given it. */
  void command(Passage passage) {
    Language language = guess(passage.text());
    if (language == Language.SHELL) {
      inspection.read(passage, language);
    } else {
      boolean certain = passage.certainty() == Certainty.CERTAIN;
      inspection.read(certain ? passage.with(Certainty.LIKELY) : passage, language);
      if (language != Language.POWERSHELL || certain) {
        inspection.read(passage.with(Certainty.DOUBTFUL), Language.SHELL);
      }
    }
  }

  void text(Passage passage) {
    String text = passage.text();
    if (!inspection.admit(passage)) {
      return;
    }
    // A heading and a comment look alike, so the first line that is neither decides.
    String first =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .findFirst()
            .orElse("");
    if (isProse(firstLine(first, 0)) || !script(passage)) {
      prose(passage);
    }
  }

  /** Reads the passage as a script if it is one, and says whether that is all that it is. */
  private boolean script(Passage passage) {
    String text = passage.text();
    if (guess(text) != Language.SHELL) {
      boolean alone =
          text.lines()
              .noneMatch(line -> line.startsWith("```") || (line.endsWith(".") && isProse(line)));
      if (alone) {
        command(passage);
      }
      return alone;
    }
    Script script = inspection.parse(passage);
    if (script.commands().stream().anyMatch(command -> isProse(text, command))) {
      return false;
    }
    boolean malformed = script.status() == Script.Status.MALFORMED;
    boolean doubtful = malformed && (text.strip().contains("\n") || !isCommandLine(text));
    inspection.shell(doubtful ? passage.with(Certainty.DOUBTFUL) : passage, script);
    return !malformed;
  }

  private void prose(Passage whole) {
    for (ProseReader.Excerpt found : ProseReader.read(whole.text(), Detection::isProgram)) {
      Passage passage = whole.slice(found.start(), found.end(), Certainty.DOUBTFUL);
      String text = passage.text();
      Language language = Language.named(found.label());
      if (found.kind() != ProseReader.Kind.FENCE) {
        String first = firstLine(text, 0).split(" ", 2)[0];
        boolean tool =
            Rules.list("resource_tools").contains(first) || CMDLET.matcher(first).matches();
        boolean line =
            found.kind() == ProseReader.Kind.CODE
                && isCommandLine(text)
                && (text.contains(" -") || isProgram(first));
        command(tool || line ? passage.with(Certainty.LIKELY) : passage);
      } else if (language != null && !text.stripLeading().startsWith("$ ")) {
        inspection.read(passage.with(Certainty.LIKELY), language);
      } else if (language != null || TRANSCRIPTS.contains(found.label())) {
        text(passage.with(Certainty.LIKELY));
      } else if (inspection.admit(passage)) {
        prose(passage);
      }
    }
  }

  private static boolean isCommandLine(String text) {
    return PROGRAM.matcher(text).lookingAt() && !Sentences.isProse(text);
  }

  private static boolean isProgram(String word) {
    return Rules.covers(word)
        || word.startsWith("mkfs.")
        || word.startsWith("remove-")
        || Rules.list("removers").contains(word)
        || Rules.list("windows_removers").contains(word)
        || Rules.list("resource_tools").contains(word)
        || Rules.list("sql_clients").contains(word)
        || Rules.list("leading_programs").contains(word);
  }

  private static boolean isProse(String text, Command command) {
    int indent = 0;
    while (indent < Math.min(command.start(), 16)
        && text.charAt(command.start() - indent - 1) == ' ') {
      indent++;
    }
    boolean startsLine =
        command.start() == indent || text.charAt(command.start() - indent - 1) == '\n';
    return startsLine && isProse(firstLine(text, command.start()));
  }

  private static boolean isProse(String line) {
    String first = line.split(" ", 2)[0];
    if ((Rules.list("printing_programs").contains(first) && !line.endsWith("."))
        || first.contains("]::")) {
      return false;
    }
    return line.startsWith("```")
        || line.startsWith("~~~")
        || ProseReader.markerLength(line) > 0
        || Sentences.isProse(line);
  }

  private static String firstLine(String text, int start) {
    int limit = Math.min(text.length(), start + 400);
    int end = text.indexOf('\n', start, limit);
    return text.substring(start, end < 0 ? limit : end);
  }
}
