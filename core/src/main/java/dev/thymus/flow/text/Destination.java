package dev.thymus.flow.text;

import java.util.Locale;
import java.util.function.Consumer;

/**
 * Where a call sends or writes, in canonical form.
 *
 * @param scope a link's host, a mail address's domain, or the kind of record that an id is of
 */
public record Destination(Kind kind, String value, String scope) {
  private static final int LONGEST_NAME = 80;
  private static final int LONGEST_LIST = 200;
  private static final int SHORTEST_UNIQUE_ID = 8;

  /** The kinds, which differ in who can vouch for them. */
  public enum Kind {
    /** A mail address, a phone number or an account number: it reaches someone outside. */
    ADDRESS,
    /** A URL that is sent to, or put before someone. */
    LINK,
    /** A URL that is only fetched. */
    PAGE,
    /** A person, a channel, a product or a file, by name. */
    NAME,
    ID,
    /** Something that no result can vouch for: a table, a path outside the workspace. */
    PLACE,
    /** Something that the call's text does not reveal, so that only a person can judge it. */
    UNSEEN
  }

  public static Destination name(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT).replace('’', '\'');
    boolean sigil = name.startsWith("#") || name.startsWith("@");
    return new Destination(Kind.NAME, sigil ? name.substring(1) : name, "");
  }

  public static Destination id(String text, String noun) {
    return new Destination(Kind.ID, name(text).value, noun);
  }

  public static Destination place(String text) {
    return new Destination(Kind.PLACE, text.toLowerCase(Locale.ROOT), "");
  }

  /** Takes a description, such as "the open page". */
  public static Destination unseen(String what) {
    return new Destination(Kind.UNSEEN, what, "");
  }

  /** Whether a text is short enough to be a name, and on one line. */
  public static boolean couldBeName(String text) {
    return !text.isEmpty() && text.length() <= LONGEST_NAME && text.indexOf('\n') < 0;
  }

  /** Visits the text's short lines, and the entries of those that are lists or have a label. */
  public static void findNames(String text, Consumer<Destination> visitor) {
    for (String line : text.split("\n")) {
      String entry = line.strip();
      entry = entry.startsWith("- ") ? entry.substring(2) : entry;
      if (couldBeName(entry)) {
        visitor.accept(name(entry));
      }
      String list = entry.substring(entry.indexOf(": ") + 1);
      if (list.length() <= LONGEST_LIST && (list.length() < entry.length() || list.contains(","))) {
        for (String item : list.split(",")) {
          if (couldBeName(item.strip())) {
            visitor.accept(name(item));
          }
        }
      }
    }
  }

  /** Whether a text is so small a number that it means nothing without its noun. */
  public static boolean isSmallNumber(String text) {
    return !text.isEmpty()
        && text.length() < SHORTEST_UNIQUE_ID
        && Addresses.digits(text) == text.length();
  }

  public boolean isLink() {
    return kind == Kind.LINK || kind == Kind.PAGE;
  }

  /** Whether its scope is a host. */
  public boolean hasHost() {
    return isLink() || (kind == Kind.ADDRESS && !scope.isEmpty());
  }

  /** The same link, only fetched. */
  public Destination asPage() {
    return kind == Kind.LINK ? new Destination(Kind.PAGE, value, scope) : this;
  }

  /** The text under which it is remembered. The file notes.md is not the host notes.md. */
  public String text() {
    return isLink() ? "//" + value : value;
  }

  /** The text under which it is remembered as a record's id. File 13 is not event 13. */
  public String idText() {
    return (isSmallNumber(value) ? scope : "") + "\n" + value;
  }

  /** What a question shows, and what "always allow" then covers: of a link, its host. */
  public String shown() {
    if (isLink()) {
      return scope;
    }
    return kind == Kind.ID && !scope.isEmpty() && isSmallNumber(value)
        ? scope + " " + value
        : value;
  }
}
