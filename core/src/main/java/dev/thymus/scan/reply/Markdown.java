package dev.thymus.scan.reply;

import dev.thymus.scan.text.Characters;

/**
 * Follows just enough of Markdown and HTML, across pieces, to say of each character whether it is
 * code, a quotation, or part of something that a client fetches without a click. Where renderers
 * differ it takes less for code and more for fetched, since code is excused and fetching is not.
 */
final class Markdown {
  static final int CODE = 1;
  static final int QUOTED = 2;
  static final int FETCHED = 4;

  /** In a fenced block, which unlike a code span needs no closing mark to count. */
  static final int FENCED = 8;

  /** On the backtick that closes a code span, unless another follows. */
  static final int CLOSING = 16;

  private static final String QUOTES = "‘“„«「『”»」』";
  private static final boolean[] SPECIAL = new boolean[128];

  static {
    for (int c = 0; c < SPECIAL.length; c++) {
      SPECIAL[c] = "\n`~|\"'<[(:".indexOf(c) >= 0;
    }
  }

  private String text = "";
  private int position;

  private int column;
  private int indent;
  private int ticks;
  private boolean ticksOpenLine;
  private int fence;
  private int fenceIndent;
  private boolean fenceOpening;
  private int span;
  private boolean blockQuote;
  private boolean inQuotes;
  private int brackets;
  private int parentheses;
  private boolean afterImage;
  private int tagName = -1;
  private boolean inTag;
  private char attributeQuote;
  private boolean definition;

  /** After raw HTML or an irregular fence, nobody can say what a client will show as code. */
  private boolean doubtful;

  /** The same for code spans, until the paragraph ends. */
  private boolean doubtfulSpans;

  void read(Piece piece) {
    text = piece.text.original();
    for (position = piece.fresh; position < text.length(); position++) {
      int start = position;
      int flags = flags();
      if (column > indent && ticks == 0 && tagName < 0 && (flags & FETCHED) == 0) {
        position = endOfPlainText(text, start);
        column += position - start;
        piece.flag(start, position, flags);
      }
      if (position < text.length()) {
        read(text.charAt(position));
        piece.flag(position, position + 1, flags());
      }
    }
  }

  private static int endOfPlainText(String text, int at) {
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < SPECIAL.length ? SPECIAL[c] : QUOTES.indexOf(c) >= 0) {
        break;
      }
    }
    return at;
  }

  private int flags() {
    boolean fetched = brackets > 0 || parentheses > 0 || afterImage || inTag || definition;
    return (fence > 0 && !fenceOpening && !doubtful ? FENCED | CODE : 0)
        | (span > 0 && !doubtful && !doubtfulSpans ? CODE : 0)
        | (span > 0 && ticks == span ? CLOSING : 0)
        | (fence > 0 || span > 0 || blockQuote || inQuotes ? QUOTED : 0)
        | (fetched ? FETCHED : 0);
  }

  private void read(char c) {
    if (c == '`' && (ticks > 0 || span > 0 || previous() != '\\')) {
      ticksOpenLine = ticks == 0 ? column == indent : ticksOpenLine;
      fence = fenceOpening ? 0 : fence;
      fenceOpening = false;
      ticks++;
    } else if (ticks > 0) {
      endTicks(c);
    }
    if (fence > 0 && column == indent && c > ' ' && indent < fenceIndent) {
      fence = 0;
      doubtful = true;
    }
    doubtful |= fence == 0 && c == '~' && endsWith("~~");
    doubtfulSpans |= span > 0 && (c == '|' || c == '\n');
    quotation(c);
    image(c);
    tag(c);
    if (c == '\n') {
      endLine();
    } else {
      indent += column == indent && c <= ' ' ? 1 : 0;
      column++;
    }
  }

  private void endTicks(char next) {
    if (fence > 0) {
      if (ticksOpenLine && ticks >= fence) {
        fence = 0;
        doubtful |= indent != fenceIndent || (next != '\n' && next != '\r');
      }
    } else if (ticksOpenLine && ticks >= 3 && indent < 4) {
      fence = ticks;
      fenceIndent = indent;
      fenceOpening = true;
    } else {
      doubtful |= ticks >= 3;
      span = span == 0 ? ticks : span == ticks ? 0 : span;
    }
    ticks = 0;
  }

  private void endLine() {
    if (column == indent) {
      doubtfulSpans = false;
      brackets = 0;
      parentheses = 0;
      inTag &= attributeQuote != 0 && fence == 0;
    }
    column = 0;
    indent = 0;
    span = 0;
    blockQuote = false;
    inQuotes = false;
    fenceOpening = false;
  }

  private void quotation(char c) {
    boolean afterWord = Characters.inWord(previous());
    switch (c) {
      case '>' -> blockQuote |= column == indent;
      case '"' -> inQuotes = !inQuotes && !afterWord;
      case '\'', '‘' -> inQuotes |= !afterWord;
      case '“', '„', '«', '「', '『' -> inQuotes = true;
      case '”', '»', '」', '』' -> inQuotes = false;
      default -> {}
    }
  }

  private void image(char c) {
    if (definition && c <= ' ' && previous() > ' ' && previous() != ':') {
      definition = false;
    }
    boolean escaped = previous() == '\\';
    if (c == '(' && !escaped && (parentheses > 0 || afterImage || endsWith("url"))) {
      parentheses++;
    } else if (c == ')' && !escaped && parentheses > 0) {
      parentheses--;
    }
    afterImage = false;
    if (c == '[' && (brackets > 0 || previous() == '!')) {
      brackets++;
    } else if (c == ']' && !escaped && span == 0 && brackets > 0) {
      afterImage = --brackets == 0;
    } else if (c == ']' && span > 0 && brackets > 0) {
      afterImage = true;
    } else if (c == ':' && previous() == ']') {
      // An image may refer to a definition from anywhere, even from further on.
      definition = true;
    }
  }

  private void tag(char c) {
    if (inTag) {
      if (attributeQuote != 0) {
        attributeQuote = c == attributeQuote ? 0 : attributeQuote;
      } else if (c == '"' || c == '\'') {
        attributeQuote = previous() == '=' || previous() == ' ' ? c : 0;
      } else {
        inTag = c != '>';
      }
    } else if (c == '<') {
      tagName = 0;
    } else if (tagName >= 0 && Character.isLetterOrDigit(c)) {
      tagName++;
    } else {
      boolean named = tagName > 0 && (c <= ' ' || c == '/' || c == '>');
      inTag = named && c != '>' && !endsWith("<a");
      doubtful |= named && fence == 0 && column - tagName - 1 == indent;
      tagName = -1;
    }
  }

  private char previous() {
    return Characters.at(text, position - 1);
  }

  private boolean endsWith(String suffix) {
    return text.regionMatches(true, position - suffix.length(), suffix, 0, suffix.length());
  }
}
