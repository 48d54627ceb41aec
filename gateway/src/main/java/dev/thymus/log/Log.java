package dev.thymus.log;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.UnaryOperator;

/** The operator's log. Thread-safe. */
public final class Log {
  private static final int LONGEST_LINE = 2_000;

  /** How much is written. Warnings are written at every level but the first. */
  public enum Level {
    SILENT,
    INFO,
    DEBUG
  }

  private final PrintStream out;
  private final Level level;
  private final UnaryOperator<String> redact;

  public Log(PrintStream out, Level level, UnaryOperator<String> redact) {
    this.out = out;
    this.level = level;
    this.redact = redact;
  }

  public void info(String message) {
    write(Level.INFO, message);
  }

  public void warn(String message) {
    write(Level.INFO, "warning: " + message);
  }

  public boolean debugging() {
    return level == Level.DEBUG;
  }

  public void debug(String message) {
    write(Level.DEBUG, message);
  }

  /** Reports a fault in Thymus itself. */
  public void fault(Throwable fault) {
    StringWriter trace = new StringWriter();
    fault.printStackTrace(new PrintWriter(trace));
    trace
        .toString()
        .lines()
        .limit(debugging() ? 100 : 4)
        .forEach(line -> info("error: " + line.strip()));
  }

  private void write(Level needed, String message) {
    if (level.compareTo(needed) >= 0) {
      out.println("thymus: " + Printable.line(redact.apply(message), LONGEST_LINE));
    }
  }
}
