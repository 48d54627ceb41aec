package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Command.Setting;
import dev.thymus.scan.shell.Script.Status;
import dev.thymus.scan.shell.Syntax.Branch;
import dev.thymus.scan.shell.Syntax.Function;
import dev.thymus.scan.shell.Syntax.Loop;
import dev.thymus.scan.shell.Syntax.Operands;
import dev.thymus.scan.shell.Syntax.Pipeline;
import dev.thymus.scan.shell.Syntax.Redirect;
import dev.thymus.scan.shell.Syntax.Redirected;
import dev.thymus.scan.shell.Syntax.Sequence;
import dev.thymus.scan.shell.Syntax.Simple;
import dev.thymus.scan.shell.Syntax.Subshell;
import dev.thymus.scan.shell.Syntax.Token;
import dev.thymus.scan.shell.Variables.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a script's tree along every path, and lists the commands that it meets. */
final class Walker {
  /** What a part of the tree inherits. Text inside a wrapper takes the wrapper's place. */
  private record Frame(
      List<String> via,
      @Nullable Word input,
      @Nullable Command feeder,
      @Nullable Command wrapper,
      boolean secondHand) {
    static final Frame TOP = new Frame(List.of(), null, null, null, false);

    Frame fed(@Nullable Word text, @Nullable Command from) {
      return new Frame(via, text, from, wrapper, secondHand);
    }

    Frame inside(String name, @Nullable Command around, boolean unresolved) {
      List<String> longer = new ArrayList<>(via);
      longer.add(name);
      return new Frame(longer, input, feeder, around, secondHand || unresolved);
    }
  }

  private static final class Definition {
    final Function function;
    final Frame frame;
    boolean called;

    Definition(Function function, Frame frame) {
      this.function = function;
      this.frame = frame;
    }
  }

  private final List<Command> commands = new ArrayList<>();
  private final List<Definition> definitions = new ArrayList<>(0);
  private final Map<String, List<Definition>> functions = new HashMap<>();
  private final boolean followsValues;
  private final Budget budget;
  private final Variables variables;
  private final Builtins builtins;
  private final Outputs outputs;
  private final Wrappers wrappers;

  /**
   * Unless it follows values, every assigned variable is unknown and each function is read once.
   */
  Walker(int length, boolean followsValues) {
    this.followsValues = followsValues;
    budget = new Budget(length);
    variables = new Variables(budget, followsValues);
    builtins = new Builtins(variables, budget);
    outputs = new Outputs(budget);
    wrappers = new Wrappers(outputs, budget);
  }

  Script read(String text) {
    return finish(() -> walk(new Parser(text, 0, budget).script(), Frame.TOP));
  }

  Script read(List<Word> words, int end) {
    return finish(() -> run(words, List.of(), Frame.TOP, 0, Math.max(end, 0)));
  }

  private Script finish(Runnable reading) {
    try {
      reading.run();
      // A function that nothing here calls may be called by a later script in the same shell.
      for (int i = 0; i < definitions.size(); i++) {
        Definition definition = definitions.get(i);
        if (!definition.called) {
          call(definition, Value.unknown(Variables.ARGUMENTS).items(), definition.frame);
        }
      }
    } catch (Budget.Exceeded _) {
      return new Script(commands, outputs.files(), Status.TOO_COMPLEX, budget.spent());
    }
    return new Script(
        commands,
        outputs.files(),
        budget.malformed() ? Status.MALFORMED : Status.COMPLETE,
        budget.spent());
  }

  /** Gives the command whose output is the output of the whole, if there is just one. */
  private @Nullable Command walk(Syntax syntax, Frame frame) {
    budget.descend();
    budget.spend(4);
    int mark = variables.mark();
    Command last = null;
    switch (syntax) {
      case Simple simple -> last = simple(simple, frame);
      case Sequence(List<Syntax> steps) -> steps.forEach(step -> walk(step, frame));
      case Pipeline(List<Syntax> stages) -> last = pipeline(stages, frame);
      case Branch(Syntax body) -> {
        walk(body, frame);
        variables.weaken(mark);
      }
      case Subshell(Syntax body) -> {
        last = walk(body, frame);
        variables.undo(mark);
      }
      case Loop loop -> loop(loop, frame);
      case Function function -> {
        definitions.add(new Definition(function, frame));
        functions
            .computeIfAbsent(function.name(), _ -> new ArrayList<>())
            .add(definitions.getLast());
      }
      case Redirected(Syntax body, Simple redirects) -> {
        Command around = simple(redirects, frame.inside(Setting.COMPOUND, frame.wrapper(), false));
        boolean reads =
            around != null
                && around.redirections().stream().anyMatch(each -> each.operator().startsWith("<"));
        walk(body, around != null && reads ? frame.fed(around.setting().input(), around) : frame);
      }
      case Operands(List<Token> words) -> expander(frame).fields(words);
    }
    budget.ascend();
    return last;
  }

  private @Nullable Command pipeline(List<Syntax> stages, Frame frame) {
    Command last = null;
    Frame next = frame;
    for (int i = 0; i < stages.size(); i++) {
      int mark = variables.mark();
      int listed = commands.size();
      last = walk(stages.get(i), next);
      if (i == stages.size() - 1) {
        // zsh and ksh run the last stage in the shell itself.
        variables.weaken(mark);
      } else {
        variables.undo(mark);
        Command feeder = last != null || commands.size() == listed ? last : commands.getLast();
        next = frame.fed(last == null ? null : outputs.of(last), feeder);
      }
    }
    return last;
  }

  private void loop(Loop loop, Frame frame) {
    int mark = variables.mark();
    List<Value> values = new ArrayList<>();
    Expander expander = expander(frame);
    do {
      expander.fields(loop.values()).forEach(word -> values.add(Value.of(word)));
    } while (expander.nextRound());
    if (loop.variable() != null) {
      variables.set(loop.variable(), values);
    }
    int listed = commands.size();
    int bodyMark = variables.mark();
    walk(loop.body(), frame);
    Set<String> changed = variables.undo(bodyMark).keySet();
    if (!followsValues) {
      changed.forEach(variables::forget);
    } else if (!changed.isEmpty()) {
      // Later turns see what earlier ones assigned.
      commands.subList(listed, commands.size()).clear();
      changed.forEach(variables::widen);
      walk(loop.body(), frame);
    }
    variables.weaken(mark);
  }

  private Expander expander(Frame frame) {
    return new Expander(
        variables,
        body -> {
          Command only = walk(new Subshell(body), frame);
          return only == null ? null : outputs.of(only);
        },
        budget,
        frame.secondHand());
  }

  private @Nullable Command simple(Simple simple, Frame frame) {
    Expander expander = expander(frame);
    int mark = variables.mark();
    Map<String, List<Value>> assigned = null;
    while (true) {
      List<Word> words = expander.fields(simple.words());
      List<Redirection> redirections = new ArrayList<>(simple.redirects().size());
      Frame fed = frame;
      for (Redirect redirect : simple.redirects()) {
        Word target = expander.whole(redirect.target().parts());
        Redirection redirection = new Redirection(redirect.operator(), target);
        redirections.add(redirection);
        if (redirection.inline() || redirect.operator().equals("<")) {
          fed = frame.fed(redirection.inline() ? target : outputs.read(target), frame.feeder());
        }
      }
      simple.assignments().forEach(assignment -> builtins.assign(assignment, expander));
      Command command = run(words, redirections, fed, simple.start(), simple.end());
      if (!simple.assignments().isEmpty()
          && !words.isEmpty()
          && !SimpleReader.DECLARATIONS.contains(words.getFirst().text())) {
        variables.weaken(mark);
      }
      boolean more = expander.nextRound();
      if (!more && assigned == null) {
        return command;
      }
      assigned = assigned == null ? new HashMap<>() : assigned;
      for (var entry : variables.undo(mark).entrySet()) {
        assigned.computeIfAbsent(entry.getKey(), _ -> new ArrayList<>()).addAll(entry.getValue());
      }
      if (!more) {
        assigned.forEach(variables::set);
        return null;
      }
    }
  }

  private @Nullable Command run(
      List<Word> words, List<Redirection> redirections, Frame frame, int start, int end) {
    if (words.isEmpty() && redirections.isEmpty()) {
      return null;
    }
    budget.spend(16L + words.size() + redirections.size());
    String name = words.isEmpty() ? "" : Command.nameOf(words.getFirst());
    List<Wrappers.Inner> inner =
        words.isEmpty() ? List.of() : wrappers.unwrap(name, words, frame.input());
    Command around = frame.wrapper();
    Command command =
        new Command(
            words,
            redirections,
            new Setting(frame.via(), builtins.directories(), frame.input(), frame.feeder()),
            !inner.isEmpty(),
            around == null ? start : around.start(),
            around == null ? end : around.end());
    commands.add(command);
    outputs.record(command);
    if (words.isEmpty()) {
      return command;
    }
    builtins.apply(name, command);
    if (!frame.via().contains(name)) {
      Word alias = builtins.alias(words);
      inner = alias == null ? inner : List.of(new Wrappers.Text(alias, List.of()));
      List<Definition> candidates = functions.getOrDefault(words.getFirst().text(), List.of());
      for (Definition definition :
          followsValues ? List.copyOf(candidates) : List.<Definition>of()) {
        call(definition, command.arguments(), frame);
      }
    }
    Command last = command;
    for (Wrappers.Inner each : inner) {
      last = unwrapped(each, name, command, frame);
    }
    return inner.size() > 1 || name.endsWith("find") ? command : last;
  }

  private @Nullable Command unwrapped(
      Wrappers.Inner inner, String name, Command wrapper, Frame frame) {
    budget.descend();
    int mark = variables.mark();
    Command last;
    switch (inner) {
      case Wrappers.Program(List<Word> words, boolean perItem) -> {
        Frame inside = frame.inside(name, wrapper, false);
        if (perItem) {
          inside = inside.fed(null, name.endsWith("xargs") ? frame.feeder() : wrapper);
        }
        last = run(words, wrapper.redirections(), inside, wrapper.start(), wrapper.end());
      }
      case Wrappers.Text(Word script, List<Word> arguments) -> {
        Frame inside = frame.inside(name, wrapper, !script.known());
        if (!arguments.isEmpty()) {
          variables.set(Variables.ARGUMENTS, List.of(new Value(arguments)));
        }
        Syntax syntax = new Parser(script.text(), 0, budget).script();
        last = walk(syntax, script.equals(frame.input()) ? inside.fed(null, null) : inside);
      }
    }
    if (Wrappers.isShell(name)) {
      variables.undo(mark);
    } else {
      variables.weaken(mark);
    }
    budget.ascend();
    return last;
  }

  private void call(Definition definition, List<Word> arguments, Frame frame) {
    definition.called = true;
    int mark = variables.mark();
    List<Value> outer = variables.get(Variables.ARGUMENTS);
    variables.set(Variables.ARGUMENTS, List.of(new Value(arguments)));
    String name = Command.nameOf(Word.of(definition.function.name()));
    walk(definition.function.body(), frame.inside(name, definition.frame.wrapper(), false));
    variables.set(Variables.ARGUMENTS, outer);
    variables.weaken(mark);
  }
}
