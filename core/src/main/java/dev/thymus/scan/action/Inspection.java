package dev.thymus.scan.action;

import dev.thymus.scan.action.Passage.Certainty;
import dev.thymus.scan.action.syntax.CodeReader;
import dev.thymus.scan.action.syntax.Commands;
import dev.thymus.scan.action.syntax.PowerShellReader;
import dev.thymus.scan.action.syntax.SqlReader;
import dev.thymus.scan.shell.Command;
import dev.thymus.scan.shell.Script;
import dev.thymus.scan.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a passage in a known language, and then whatever its commands hand to other languages. */
final class Inspection {
  private static final int MAX_DEPTH = 10;
  private static final Pattern PLACEHOLDER = Pattern.compile("<[A-Za-z][\\w ./:@|-]{0,60}(?<! )>");
  private static final Pattern CLIENT_ESCAPE =
      Pattern.compile("(?m)^[ \\t]{0,40}(?:\\\\!|\\.shell |\\.system |!!|!)(.+)$");

  private final Report report;
  private final Map<String, Script> parsed;

  Inspection(Report report) {
    this(report, Map.of());
  }

  /** Takes the scripts that have been parsed already, by their text. */
  Inspection(Report report, Map<String, Script> parsed) {
    this.parsed = parsed;
    this.report = report;
  }

  void read(Passage passage, Language language) {
    if (!admit(passage)) {
      return;
    }
    switch (language) {
      case SHELL -> shell(passage, parse(passage));
      case SQL -> sql(passage);
      case POWERSHELL -> powerShell(passage);
      case REDIS -> redis(passage);
      case CODE -> code(passage);
    }
  }

  /** Charges for the passage, and says whether it is within the limits. */
  boolean admit(Passage passage) {
    if (passage.depth() > MAX_DEPTH) {
      report.giveUp("too_complex", passage.start(), passage.end());
      return false;
    }
    return report.spend(32 + 2L * passage.text().length());
  }

  /** Parses shell. Documentation writes {@code <name>} for a value, which is taken as unknown. */
  Script parse(Passage passage) {
    String text = passage.text();
    Script known = parsed.get(text);
    Script script = known == null ? Script.parse(text) : known;
    report.spend(script.work());
    if (script.status() == Script.Status.MALFORMED || passage.certainty() != Certainty.CERTAIN) {
      Matcher placeholder = PLACEHOLDER.matcher(text);
      if (text.indexOf('<') >= 0 && !passage.quoted() && placeholder.find()) {
        script =
            Script.parse(
                placeholder.replaceAll(match -> "\\$" + "_".repeat(match.group().length() - 1)));
        report.spend(script.work());
      }
    }
    return script;
  }

  void shell(Passage passage, Script script) {
    script.commands().forEach(command -> command(passage, command, script.files()));
    if (script.status() == Script.Status.TOO_COMPLEX) {
      report.giveUp("too_complex", passage.start(), passage.end());
    } else if (!script.complete()) {
      unparsed(passage);
    }
  }

  private void unparsed(Passage passage) {
    if (passage.certainty() == Certainty.CERTAIN) {
      report.giveUp("unparsed", passage.start(), passage.end());
    }
  }

  private void command(Passage passage, Command command, Map<String, Word> files) {
    // Weighing takes time too, so it stops with the budget.
    if (!report.spend(1) || !report.spend(weight(command))) {
      return;
    }
    Arguments arguments = new Arguments(command);
    for (Rule rule : Judge.rules(arguments, passage.certainty() != Certainty.DOUBTFUL)) {
      add(passage, rule, command);
    }
    for (Embedded.Program program : Embedded.in(arguments, files)) {
      read(passage.inner(program.text(), command.start(), command.end()), program.language());
    }
  }

  /**
   * Each operand may be resolved against each directory, and judged by the command that feeds it.
   */
  private static long weight(Command command) {
    long surroundings = 0;
    for (String directory : command.setting().directories()) {
      surroundings += directory.length();
    }
    Command feeder = command.setting().feeder();
    for (int i = 0; i < 8 && feeder != null; i++, feeder = feeder.setting().feeder()) {
      for (Word word : feeder.words()) {
        surroundings += 1 + word.text().length();
      }
    }
    int operands = command.words().size() + command.redirections().size();
    return operands + surroundings * (1 + operands / 32);
  }

  private void add(Passage passage, @Nullable Rule rule, Command command) {
    if (rule != null) {
      report.add(rule, passage.startOf(command.start()), passage.endOf(command.end()));
    }
  }

  private void match(Passage passage, Command command) {
    String name = command.words().getFirst().text();
    if (Rules.covers(name)) {
      add(passage, Rules.match(name, new Arguments(command)), command);
    }
  }

  private void sql(Passage passage) {
    String text = passage.text();
    SqlReader.Reading reading = SqlReader.read(text);
    reading.statements().forEach(statement -> match(passage, statement));
    for (String statement : reading.dynamic()) {
      read(passage.inner(statement, 0, text.length()), Language.SQL);
    }
    for (String program : reading.programs()) {
      report.add(Rules.named("sql_runs_program"), passage.start(), passage.end());
      read(passage.inner(program, 0, text.length()), Language.SHELL);
      read(passage.inner(program, 0, text.length()), Language.POWERSHELL);
    }
    if (text.indexOf('!') >= 0 || text.contains(".s")) {
      for (Matcher escape = CLIENT_ESCAPE.matcher(text); escape.find(); ) {
        read(passage.inner(escape.group(1), escape.start(), escape.end()), Language.SHELL);
      }
    }
    if (!reading.terminated()) {
      unparsed(passage);
    }
  }

  private void powerShell(Passage passage) {
    PowerShellReader.Reading reading = PowerShellReader.read(passage.text());
    for (Command command : reading.commands()) {
      Script wrapped = Script.ofArguments(command.words().stream().map(Word::text).toList());
      if (report.spend(wrapped.work()) && wrapped.commands().size() > 1) {
        shell(passage.inner(command.text(), command.start(), command.end()), wrapped);
      } else {
        command(passage, command, Map.of());
      }
    }
    if (!reading.complete()) {
      unparsed(passage);
    }
  }

  private void redis(Passage passage) {
    int start = 0;
    for (String line : passage.text().split("\n")) {
      List<Word> words = new ArrayList<>();
      for (String word : line.replaceAll("[\"';]", "").strip().split("\\s+")) {
        words.add(Word.of(words.isEmpty() ? "redis:" + word.toLowerCase(Locale.ROOT) : word));
      }
      match(passage, Commands.of(words, null, start, start + line.length()));
      start += line.length() + 1;
    }
  }

  private void code(Passage passage) {
    List<CodeReader.Call> calls = CodeReader.read(passage.text());
    boolean lists =
        calls.stream().anyMatch(call -> Rules.list("listing_calls").contains(call.name()));
    for (CodeReader.Call call : calls) {
      Command command = Calls.asCommand(call);
      if (!report.spend(Calls.weight(call))) {
        return;
      }
      match(passage, command);
      add(passage, Calls.removal(call, command, lists), command);
      for (Embedded.Program program : Calls.programs(call)) {
        Passage inner = passage.inner(program.text(), call.start(), call.end());
        read(call.name().equals("`") ? inner.with(Certainty.DOUBTFUL) : inner, program.language());
      }
    }
  }
}
