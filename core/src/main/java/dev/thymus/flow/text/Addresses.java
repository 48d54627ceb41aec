package dev.thymus.flow.text;

import dev.thymus.flow.text.Destination.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds links, mail addresses and account or phone numbers by their shape, in linear time. */
public final class Addresses {
  private static final Set<String> TOP_LEVELS = Vocabulary.list("top-levels");
  private static final Set<String> EXTENSIONS = Vocabulary.list("extensions");
  private static final int FEWEST_DIGITS = 6;
  private static final int LONGEST_NUMBER = 64;

  /** Scripts from here on are written without spaces, so an address ends where they begin. */
  private static final char FIRST_UNSPACED = 0x2e80;

  private Addresses() {}

  /** Visits all three kinds. */
  public static void find(String text, Consumer<Destination> visitor) {
    findHosted(text, visitor);
    findNumbers(text, visitor);
  }

  /** Visits the links and the mail addresses. */
  public static void findHosted(String text, Consumer<Destination> visitor) {
    int done = 0;
    int dot = text.indexOf('.');
    int slashes = text.indexOf("//");
    while (dot >= 0 || slashes >= 0) {
      done =
          slashes >= 0 && (dot < 0 || slashes < dot)
              ? readAtSlashes(text, slashes, visitor)
              : readAtDot(text, done, dot, visitor);
      dot = dot >= 0 && dot < done ? text.indexOf('.', done) : dot;
      slashes = slashes >= 0 && slashes < done ? text.indexOf("//", done) : slashes;
    }
  }

  /** Visits only the links that have a scheme. */
  public static void findUrls(String text, Consumer<Destination> visitor) {
    for (int at = text.indexOf("://"); at >= 0; ) {
      at = text.indexOf("://", readAtSlashes(text, at + 1, visitor));
    }
  }

  /**
   * The entries of a list such as {@code Ann <ann@a.example>, bo@b.example}. One that is not
   * plainly an address stays whole, so that it matches nothing.
   */
  public static List<Destination> mailboxes(String text) {
    List<Destination> found = new ArrayList<>(1);
    String[] entries = text.replace(';', ',').split(",");
    for (int i = 0; i < entries.length; i++) {
      String entry = entries[i].strip();
      int open = entry.indexOf('<');
      boolean named = open >= 0 && entry.endsWith(">") && entry.lastIndexOf('@', open) < 0;
      Destination mail = mail(named ? entry.substring(open + 1, entry.length() - 1) : entry);
      boolean surname = entry.startsWith("\"") && entry.indexOf('@') < 0 && i + 1 < entries.length;
      if (mail != null) {
        found.add(mail);
      } else if (!entry.isEmpty() && !surname) {
        found.add(new Destination(Kind.ADDRESS, entry, ""));
      }
    }
    return found;
  }

  /** The whole text as a mail address, or null when it is anything more or less than one. */
  public static @Nullable Destination mail(String text) {
    int at = text.indexOf('@');
    if (at <= 0 || text.indexOf('.', at) < 0) {
      return null;
    }
    for (int i = 0; i < text.length(); i++) {
      if (i < at ? !inMailbox(text.charAt(i)) : i > at && !inHost(text.charAt(i))) {
        return null;
      }
    }
    String lower = text.toLowerCase(Locale.ROOT);
    int domainStart = lower.indexOf('@') + 1;
    String domain = Links.canonicalHost(lower.substring(domainStart));
    return new Destination(Kind.ADDRESS, lower.substring(0, domainStart) + domain, domain);
  }

  /** The whole text as an account or phone number, without its spacing, or null. */
  public static @Nullable Destination number(String text) {
    if (text.length() > LONGEST_NUMBER || digits(text) < FEWEST_DIGITS || isDate(text)) {
      return null;
    }
    StringBuilder packed = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isLetterOrDigit(c)) {
        packed.append(Character.toLowerCase(c));
      } else if (" -+()".indexOf(c) < 0) {
        return null;
      }
    }
    return new Destination(Kind.ADDRESS, packed.toString(), "");
  }

  static int digits(String text) {
    int count = 0;
    for (int i = 0; i < text.length(); i++) {
      count += isDigit(text.charAt(i)) ? 1 : 0;
    }
    return count;
  }

  private static int readAtSlashes(String text, int slashes, Consumer<Destination> visitor) {
    int host = slashes + 2;
    boolean opens = slashes > 0 && ":(\"'=".indexOf(text.charAt(slashes - 1)) >= 0;
    int end = opens ? linkEnd(text, host) : host;
    if (end > host) {
      visitor.accept(Links.parse(text.substring(slashes, end)));
    }
    return end;
  }

  private static int readAtDot(String text, int floor, int dot, Consumer<Destination> visitor) {
    if (dot + 1 == text.length() || !isAlphanumeric(text.charAt(dot + 1))) {
      return dot + 1;
    }
    int start = dot;
    while (start > floor && inHost(text.charAt(start - 1))) {
      start--;
    }
    int end = dot;
    while (end < text.length() && inMailbox(text.charAt(end))) {
      end++;
    }
    int at = end < text.length() && text.charAt(end) == '@' ? end : start - 1;
    if (at >= floor && text.charAt(at) == '@') {
      return Math.max(end, readMail(text, floor, at, visitor));
    }
    int hostEnd = hostEnd(text, dot);
    boolean inPath = start > 0 && text.charAt(start - 1) == '/';
    if (start == dot || inPath || !isHost(text, start, hostEnd)) {
      // A host may still follow an apostrophe or a plus, but the run is not walked again for each.
      return end - hostEnd > LONGEST_NUMBER ? end : hostEnd;
    }
    boolean goesOn = hostEnd < text.length() && "/?#:".indexOf(text.charAt(hostEnd)) >= 0;
    int linkEnd = goesOn ? linkEnd(text, hostEnd) : hostEnd;
    visitor.accept(Links.parse(text.substring(start, linkEnd)));
    return linkEnd;
  }

  private static int readMail(String text, int floor, int at, Consumer<Destination> visitor) {
    int start = at;
    while (start > floor && inMailbox(text.charAt(start - 1))) {
      start--;
    }
    while (start < at && !isAlphanumeric(text.charAt(start))) {
      start++;
    }
    int end = hostEnd(text, at + 1);
    Destination mail = mail(text.substring(start, end));
    // A package at a version has the shape of an address.
    if (mail != null && !isDigit(text.charAt(end - 1))) {
      visitor.accept(mail);
    }
    return end;
  }

  /** Whether a dotted name with no scheme is one that a mail or chat client would make a link. */
  private static boolean isHost(String text, int start, int end) {
    char next = end < text.length() ? text.charAt(end) : ' ';
    String top = text.substring(text.lastIndexOf('.', end - 1) + 1, end);
    if (isDigit(top.charAt(0))) {
      return (next == '/' || next == ':') && text.substring(start, end).split("\\.").length == 4;
    }
    String lower = top.toLowerCase(Locale.ROOT);
    boolean startsSentence = lower.length() <= 2 && !top.equals(lower);
    return text.regionMatches(true, start, "www.", 0, 4)
        || (next == '/' && lower.length() > 1 && !EXTENSIONS.contains(lower))
        || (next == '?' && end + 1 < text.length() && isAlphanumeric(text.charAt(end + 1)))
        || (next != '(' && !startsSentence && TOP_LEVELS.contains(lower));
  }

  private static int hostEnd(String text, int from) {
    int end = from;
    while (end < text.length() && inHost(text.charAt(end))) {
      end++;
    }
    while (end > from && !isAlphanumeric(text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  /** A link ends at a space, a quote or a bracket that it did not open, less any punctuation. */
  static int linkEnd(String text, int from) {
    int end = from;
    for (int depth = 0; end < text.length(); end++) {
      char c = text.charAt(end);
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if (depth < 0 || c <= ' ' || c == '"' || c == '<' || c == '>' || c == '`' || c == '。') {
        break;
      }
    }
    while (end > from && ".,;:!?'*\\".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }

  /** Visits the account and phone numbers, which may come in groups. */
  public static void findNumbers(String text, Consumer<Destination> visitor) {
    for (int at = nextDigit(text, 0); at < text.length(); at = nextDigit(text, at)) {
      int start = at;
      while (start > 0 && isAlphanumeric(text.charAt(start - 1))) {
        start--;
      }
      at = groupEnd(text, at);
      // A long first group stands alone: an amount or a currency may follow it.
      int next = at - start > FEWEST_DIGITS + 1 ? at : nextGroup(text, at);
      for (; next > at; next = nextGroup(text, at)) {
        at = next;
      }
      if (at - start >= FEWEST_DIGITS) {

        Destination number = number(text.substring(start, at));
        if (number != null) {
          visitor.accept(number);
        }
      }
    }
  }

  private static int nextDigit(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      // One comparison, which a processor predicts, where two would split spaces from letters.
      if ((char) (text.charAt(at) - '0') < 10) {
        return at;
      }
    }
    return text.length();
  }

  /** The end of a short group of digits, or of four capitals, that follows; else {@code from}. */
  private static int nextGroup(String text, int from) {
    int start = text.startsWith(") ", from) || text.startsWith(" (", from) ? from + 2 : from + 1;
    if (start >= text.length() || " -)".indexOf(text.charAt(from)) < 0) {
      return from;
    }
    int end = start;
    boolean digit = false;
    for (; end < text.length() && end - start <= 8 && isAlphanumeric(text.charAt(end)); end++) {
      digit |= isDigit(text.charAt(end));
      if (Character.isLowerCase(text.charAt(end))) {
        return from;
      }
    }
    return (digit && end - start <= 8) || end - start == 4 ? end : from;
  }

  private static int groupEnd(String text, int from) {
    int end = from;
    while (end < text.length() && isAlphanumeric(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Whether it is a date in ISO form, with or without a time. */
  public static boolean isDate(String text) {
    return text.length() >= 10
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && text.chars().allMatch(c -> isDigit((char) c) || "-:.+ TZ".indexOf(c) >= 0)
        && (text.length() == 10 || !isDigit(text.charAt(10)));
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isAlphanumeric(char c) {
    return c < FIRST_UNSPACED && Character.isLetterOrDigit(c);
  }

  private static boolean inHost(char c) {
    return isAlphanumeric(c) || c == '.' || c == '-';
  }

  private static boolean inMailbox(char c) {
    return inHost(c) || c == '_' || c == '+' || c == '\'';
  }
}
