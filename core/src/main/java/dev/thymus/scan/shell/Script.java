package dev.thymus.scan.shell;

import java.util.List;
import java.util.Map;

/**
 * What a shell script may run. Reading takes linear time and never throws.
 *
 * @param commands every simple command, in branches, loops, functions, substitutions and wrappers
 *     too
 * @param files the text that the script itself writes to files, by path
 */
public record Script(List<Command> commands, Map<String, Word> files, Status status) {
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
    return new Walker(text.length()).read(text);
  }

  /** Reads a program and its arguments, which no shell splits or expands. */
  public static Script ofArguments(List<String> arguments) {
    int length = arguments.stream().mapToInt(argument -> argument.length() + 1).sum();
    return new Walker(length).read(arguments.stream().map(Word::of).toList(), length - 1);
  }

  /** False when the script may run something that is not listed. */
  public boolean complete() {
    return status == Status.COMPLETE;
  }
}
