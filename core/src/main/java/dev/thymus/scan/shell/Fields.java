package dev.thymus.scan.shell;

import dev.thymus.scan.shell.Syntax.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds words from the pieces of one token, splitting unquoted values as the shell does. */
final class Fields {
  private final List<Word> out;
  private final @Nullable String separators;
  private final boolean secondHand;
  private final Budget budget;
  private final StringBuilder text = new StringBuilder();
  private boolean begun;
  private boolean known = true;
  private boolean glob;

  /** With no separators, everything becomes one word. */
  Fields(List<Word> out, @Nullable String separators, boolean secondHand, Budget budget) {
    this.out = out;
    this.separators = separators;
    this.secondHand = secondHand;
    this.budget = budget;
  }

  static Word literal(Literal literal, boolean secondHand) {
    String text = literal.text();
    boolean unresolved = secondHand && (text.contains("$") || text.contains("`"));
    return new Word(text, !unresolved, !literal.quoted() && isGlob(text));
  }

  void add(Literal literal) {
    append(literal(literal, secondHand));
  }

  void add(Word value, boolean quoted) {
    if (quoted || separators == null) {
      append(value);
      return;
    }
    String rest = value.text();
    budget.spend((long) rest.length() * (separators.length() / 4 + 1));
    boolean backticks = rest.contains("`");
    int start = 0;
    int open = 0;
    for (int i = 0; i <= rest.length(); i++) {
      char c = i < rest.length() ? rest.charAt(i) : ' ';
      // An unresolved expansion stays in one piece, whatever spaces it was written with.
      if (!value.known() && (c == '(' || c == '{' || c == ')' || c == '}')) {
        open += c == '(' || c == '{' ? 1 : -1;
      }
      if (i == rest.length() || (open <= 0 && separators.indexOf(c) >= 0)) {
        if (i > start) {
          String piece = rest.substring(start, i);
          boolean resolved = value.known() || (!backticks && !piece.contains("$"));
          append(new Word(piece, resolved, isGlob(piece)));
        }
        if (i < rest.length()) {
          end();
        }
        start = i + 1;
      }
    }
  }

  /** An array's items, each a word of its own. */
  void addAll(List<Word> items, boolean quoted) {
    for (int i = 0; i < items.size(); i++) {
      if (i > 0 && separators == null) {
        text.append(' ');
      } else if (i > 0) {
        end();
      }
      add(items.get(i), quoted);
    }
  }

  void end() {
    if (begun) {
      String word = text.toString();
      out.add(new Word(word, known, glob || (word.contains("..") && word.contains("}") && known)));
    }
    text.setLength(0);
    begun = false;
    known = true;
    glob = false;
  }

  private void append(Word piece) {
    budget.spend(2L + piece.text().length());
    text.append(piece.text());
    begun = true;
    known &= piece.known();
    glob |= piece.glob();
  }

  private static boolean isGlob(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '*' || c == '?' || (c == '[' && text.length() > 2) || (c == '(' && i > 0)) {
        return true;
      }
    }
    return false;
  }
}
