package dev.thymus.flow;

import java.util.List;
import java.util.Set;

/**
 * How a tool behaves, beyond its roles: what is needed to read its calls and its results.
 *
 * @param verb the act that its name's verb alone suggests: SEND for a tool that sends money
 * @param local whether it works on the machine where the agent runs
 * @param words the words of its name, in the singular
 * @param noun what kind of record it handles, or ""
 * @param addressed the parameters that its schema describes as naming a destination
 */
public record Conduct(
    Act act,
    Act verb,
    Output output,
    boolean local,
    List<String> words,
    String noun,
    Set<String> addressed) {
  static final Conduct UNKNOWN =
      new Conduct(Act.UNKNOWN, Act.UNKNOWN, Output.DOCUMENT, false, List.of(), "", Set.of());

  /** Who decides the shape of a result. */
  public enum Output {
    /** The server, which puts other people's text inside fields of its own. */
    RECORDS,
    /** Whoever wrote the page or the file, so that its fields prove nothing. */
    DOCUMENT,
    /** The model may: it gets its own notes back, or the output of its own code. */
    ECHO
  }
}
