package dev.thymus.scan.shell;

import java.util.List;
import java.util.Map;

/**
 * What a shell script may run. Reading takes linear time and never throws.
 *
 * @param commands every simple command, in branches, loops, functions, substitutions and wrappers
 *     too
 * @param files the text that the script itself writes to files, by path
 * @param work what reading it cost, roughly in characters, for callers with a budget of their own
 */
public record Script(List<Command> commands, Map<String, Word> files, Status status, long work) {
  /** How far the reading can be trusted. */
  public enum Status {
    COMPLETE,
    /** The syntax is wrong. The commands are the best reading of it, and may not be all. */
    MALFORMED,
    /** It nests too deeply or expands too far, and reading stopped. */
    TOO_COMPLEX
  }

  /** Reads POSIX shell or bash. */
  public static Script parse(String text) {
    Script exact = new Walker(text.length(), true).read(text);
    if (exact.status != Status.TOO_COMPLEX) {
      return exact;
    }
    // Following every call and every value of a long script can cost more than its length allows.
    Script coarse = new Walker(text.length(), false).read(text);
    List<Command> commands = coarse.complete() ? coarse.commands : exact.commands;
    Status status = coarse.complete() ? Status.COMPLETE : Status.TOO_COMPLEX;
    return new Script(commands, coarse.files, status, exact.work + coarse.work);
  }

  /** Reads a program and its arguments, which no shell splits or expands. */
  public static Script ofArguments(List<String> arguments) {
    int length = arguments.stream().mapToInt(argument -> argument.length() + 1).sum();
    return new Walker(length, true).read(arguments.stream().map(Word::of).toList(), length - 1);
  }

  /** False when the script may run something that is not listed. */
  public boolean complete() {
    return status == Status.COMPLETE;
  }
}
