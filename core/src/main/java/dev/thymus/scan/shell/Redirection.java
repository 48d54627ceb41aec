package dev.thymus.scan.shell;

/**
 * A redirection.
 *
 * @param operator such as {@code >}, {@code >>} or {@code <<}, without a descriptor's number
 * @param target the file or descriptor; for a here-document or here-string, its text
 */
public record Redirection(String operator, Word target) {
  /** Whether the target is text to be read, and not the name of a file. */
  public boolean inline() {
    return operator.startsWith("<<");
  }

  /** Whether it opens a file for writing. */
  public boolean writes() {
    return operator.indexOf('>') >= 0 && !(operator.equals(">&") && isDescriptor());
  }

  /** Whether it empties the file first. */
  public boolean truncates() {
    return writes() && !operator.endsWith(">>") && !operator.equals("<>");
  }

  private boolean isDescriptor() {
    return target.text().chars().allMatch(c -> c == '-' || (c >= '0' && c <= '9'));
  }
}
