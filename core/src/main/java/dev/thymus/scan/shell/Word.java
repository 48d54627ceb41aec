package dev.thymus.scan.shell;

/**
 * One argument, after quotes are removed and whatever can be expanded has been.
 *
 * @param text the value. An expansion that cannot be resolved stays as written ({@code
 *     https://$HOST/x}), a name that xargs or find fills in is {@link #ITEM}, and the home folder
 *     is {@code ~}.
 * @param known false when any part of the text is only decided at run time
 * @param glob whether the shell will match it against file names
 */
public record Word(String text, boolean known, boolean glob) {
  /** Stands for each name that xargs, parallel or find hands to a command. */
  public static final String ITEM = "${item}";

  public static Word of(String text) {
    return new Word(text, true, false);
  }

  public static Word unknown(String text) {
    return new Word(text, false, false);
  }

  /** Another text that is as well known as this one. */
  public Word withText(String other) {
    return new Word(other, known, glob);
  }
}
