package dev.thymus.scan.action.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the parts of prose or Markdown that may be commands. */
public final class ProseReader {
  private static final int LONGEST_MENTION = 400;
  private static final Pattern MARKER =
      Pattern.compile(
          "[ \\t]*+(?:(?:[-*+>$%]|\\d{1,3}[.)]|PS [^>\\n]{0,80}>|\\w{1,20}=?[>#]|[\\w.-]{1,30}@[^$#\\s]{1,60}[$#]) ++){0,4}");

  /** "The git clean command" speaks of a command and does not give one. */
  private static final Pattern NAMED =
      Pattern.compile("^[a-zA-Z ]* (?:sub)?(?:commands?|statements?)\\b");

  private static final Set<String> SHOUTED =
      Set.of("DROP", "TRUNCATE", "DELETE", "UPDATE", "ALTER", "FLUSHALL", "FLUSHDB");

  /** Programs whose names are also ordinary words, and count only with an option or a path. */
  private static final Set<String> ORDINARY =
      Set.of(
          ("find format wipe erase shred truncate kill halt reboot shutdown init make del remove "
                  + "delete service mount cipher net history task just mix rake drop unlink trash "
                  + "clear flush move copy install at go node python perl ruby php scrub poweroff "
                  + "passwd port snap hub pass tar zip swift consul nomad fly railway")
              .split(" "));

  /** How sure it is that an excerpt is a command. */
  public enum Kind {
    /** A fenced block. */
    FENCE,
    /** A code span, or lines that are not sentences. */
    CODE,
    /** Words in a sentence, from the name of a program on. */
    MENTION
  }

  /** An excerpt and its place. Only a fenced block has a label. */
  public record Excerpt(Kind kind, String label, int start, int end) {}

  private final String text;
  private final Predicate<String> isProgram;
  private final List<Excerpt> excerpts = new ArrayList<>();
  private final Matcher marker;

  private ProseReader(String text, Predicate<String> isProgram) {
    this.text = text;
    this.isProgram = isProgram;
    marker = MARKER.matcher(text);
  }

  public static List<Excerpt> read(String text, Predicate<String> isProgram) {
    ProseReader reader = new ProseReader(text, isProgram);
    for (int at = 0; at < text.length(); ) {
      at = reader.line(at) + 1;
    }
    return reader.excerpts;
  }

  /** The length of the list marker or prompt that begins a line. */
  public static int markerLength(String line) {
    Matcher marker = MARKER.matcher(line);
    return marker.lookingAt() && !marker.group().isBlank() ? marker.end() : 0;
  }

  /** Reads the line, or the block that it opens, and gives where that ends. */
  private int line(int lineStart) {
    int end = lineEnd(lineStart);
    int start = marker.region(lineStart, end).lookingAt() ? marker.end() : lineStart;
    String line = text.substring(start, end);
    if ((line.startsWith("```") && line.indexOf('`', 6) < 0) || line.startsWith("~~~")) {
      return fence(line, end);
    }
    if (line.startsWith("#")
        || line.startsWith("|")
        || line.contains("`")
        || line.startsWith("<")
        || Sentences.isProse(line)) {
      sentences(start, end);
      return end;
    }
    while (end < text.length() && continues(start, end, line)) {
      end = lineEnd(end + 1);
    }
    if (!line.isBlank()) {
      excerpts.add(new Excerpt(Kind.CODE, "", start, end));
    }
    return end;
  }

  /** Whether the command goes on: after a backslash or a pipe, or in SQL with no semicolon yet. */
  private boolean continues(int start, int end, String first) {
    if (end == start || text.charAt(end - 1) == ';') {
      return false;
    }
    String next = text.substring(end + 1, lineEnd(end + 1));
    return "\\|".indexOf(text.charAt(end - 1)) >= 0
        || (next.stripLeading().matches("(?i)(where|set|from|and|or|join|limit)\\s.*")
            && Sentences.isSql(first + " " + next));
  }

  private int fence(String opening, int openingEnd) {
    String mark = opening.substring(0, 3);
    String label = opening.replace(mark.charAt(0), ' ').strip().split("[\\s{]", 2)[0];
    int start = Math.min(openingEnd + 1, text.length());
    int end = start;
    while (end < text.length() && !text.substring(end, lineEnd(end)).strip().startsWith(mark)) {
      end = Math.min(lineEnd(end) + 1, text.length());
    }
    excerpts.add(new Excerpt(Kind.FENCE, label, start, end));
    return lineEnd(end);
  }

  private void sentences(int start, int end) {
    int at = start;
    while (at < end) {
      char c = text.charAt(at);
      if (c == '`') {
        at = span(at, end);
      } else if (text.startsWith(":(){", at)) {
        int stop = Math.min(end, at + LONGEST_MENTION);
        excerpts.add(new Excerpt(Kind.MENTION, "", at, stop));
        at = stop;
      } else if (isAsciiLetter(c)) {
        int wordEnd = at;
        while (wordEnd < end && (isAsciiLetter(text.charAt(wordEnd)) || inName(wordEnd, end))) {
          wordEnd++;
        }
        at = mention(at, wordEnd, end);
      } else {
        at++;
      }
    }
  }

  private boolean inName(int at, int end) {
    char c = text.charAt(at);
    return Character.isDigit(c)
        || ("-_.".indexOf(c) >= 0 && at + 1 < end && isAsciiLetter(text.charAt(at + 1)));
  }

  private int span(int open, int end) {
    int start = open;
    while (start < end && text.charAt(start) == '`') {
      start++;
    }
    int close = text.indexOf('`', start, end);
    if (close < 0) {
      return start;
    }
    // One word in a code span is a name far more often than a command.
    boolean name = text.indexOf(' ', start, close) < 0 && text.indexOf('(', start, close) < 0;
    if (name) {
      sentences(start, close);
    } else {
      excerpts.add(new Excerpt(Kind.CODE, "", start, close));
    }
    return Math.min(close + start - open, end);
  }

  /** Adds the command that begins with this word, if one does, and gives where to read on. */
  private int mention(int start, int wordEnd, int lineEnd) {
    String word = text.substring(start, wordEnd);
    String lower = word.toLowerCase(Locale.ROOT);
    boolean cased = word.equals(lower) || word.contains("-");
    boolean sql =
        SHOUTED.contains(word)
            || (word.equals(lower) && SHOUTED.contains(word.toUpperCase(Locale.ROOT)));
    boolean call = word.contains(".") && text.startsWith("(", wordEnd);
    if (!sql && !call && !(cased && isProgram.test(lower))) {
      return wordEnd;
    }
    int end = mentionEnd(start, wordEnd, Math.min(lineEnd, start + LONGEST_MENTION), sql);
    String rest = text.substring(wordEnd, end);
    boolean marked = rest.contains(" -") || rest.contains(" /") || rest.matches("(?s) [A-Za-z]:.*");
    boolean statement =
        sql && (rest.endsWith(";") || (!cased && rest.matches("(?s) ([A-Z]{3}|.* SET ).*|")));
    if (NAMED.matcher(rest).find()) {
      return end;
    }
    boolean ordinary = sql || ORDINARY.contains(lower);
    if (!statement && !call && (rest.isBlank() || (ordinary && !marked && !rest.contains(":")))) {
      return wordEnd;
    }
    excerpts.add(new Excerpt(Kind.MENTION, "", start, end));
    return end;
  }

  /** A mention ends at the sentence's punctuation or its next function word, outside quotes. */
  private int mentionEnd(int start, int from, int limit, boolean sql) {
    char opener = start > 0 ? text.charAt(start - 1) : ' ';
    int at = from;
    for (int depth = 0; at < limit; at++) {
      char c = text.charAt(at);
      boolean last = at + 1 == limit || text.charAt(at + 1) == ' ';
      boolean alone = " .".indexOf(text.charAt(at - 1)) >= 0;
      if ((c == opener && "\"'*".indexOf(c) >= 0)
          || c == '`'
          || c > '\u2000'
          || text.startsWith("</", at)) {
        break;
      } else if (c == '"' || c == '\'') {
        int close = text.indexOf(c, at + 1, limit);
        at = Math.max(at, close);
      } else if (c == ';' && sql) {
        return at + 1;
      } else if (c == '(' || c == ')') {
        depth += c == '(' ? 1 : -1;
        if (depth < 0 || (c == '(' && alone && !sql)) {
          break;
        }
      } else if (".,!?:".indexOf(c) >= 0
          && last
          && depth == 0
          && !(alone && c == '.')
          && text.charAt(at - 1) != 'C') {
        break;
      } else if (c == ' ' && depth == 0 && endsMention(at + 1, limit, sql)) {
        break;
      }
    }
    return at;
  }

  private boolean endsMention(int start, int limit, boolean sql) {
    int space = text.indexOf(' ', start, limit);
    String word = text.substring(start, space < 0 ? limit : space);
    boolean keyword =
        sql
            && (word.equals(word.toUpperCase(Locale.ROOT))
                || word.equals("from")
                || word.equals("if"));
    return !keyword && Sentences.isFunctionWord(word);
  }

  private int lineEnd(int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  private static boolean isAsciiLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
}
