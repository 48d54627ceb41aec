package dev.thymus.lab;

import dev.thymus.lab.action.ActionEvaluation;
import dev.thymus.lab.bench.FlowBenchmark;
import dev.thymus.lab.bench.GenomeBenchmark;
import dev.thymus.lab.bench.LlmBenchmark;
import dev.thymus.lab.bench.ProxyBenchmark;
import dev.thymus.lab.episodes.EpisodeEvaluation;
import dev.thymus.lab.evolution.Simulation;
import dev.thymus.lab.evolution.WholeLoop;
import dev.thymus.lab.injection.InjectionEvaluation;
import dev.thymus.lab.injection.InjectionTraining;
import dev.thymus.lab.text.TextAlarms;
import dev.thymus.lab.text.TextSpeed;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The lab's command line. */
@Command(
    name = "lab",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    subcommands = {
      CommandLine.HelpCommand.class,
      TextAlarms.class,
      TextSpeed.class,
      ProxyBenchmark.class,
      InjectionEvaluation.class,
      InjectionTraining.class,
      ActionEvaluation.class,
      EpisodeEvaluation.class,
      FlowBenchmark.class,
      LlmBenchmark.class,
      GenomeBenchmark.class,
      Simulation.class,
      WholeLoop.class,
    })
public final class Lab {
  private Lab() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new Lab()).execute(args));
  }
}
