package dev.thymus.scan.injection.model;

import java.util.Arrays;

/**
 * A text as a row of concepts, cut into sentences. A long text is read one window at a time. The
 * windows overlap, and each sentence belongs to one of them. An instance is reused, so that reading
 * allocates nothing, and is not thread-safe.
 */
public final class Gloss {
  /** What stands between a sentence and the one before. */
  public enum Opening {
    LINE,
    STOP,
    STOP_AND_LINE,
    /** The edge of a quoted key or value. */
    FIELD,
    /** Nothing: an order starts with a capital in mid-line, or the sentence grew too long. */
    ABRUPT
  }

  static final int MAX_SENTENCE = 64;

  /** Words that a window shares with the next on each side of the cut. */
  private static final int MARGIN = 128;

  /** A line this long, followed by a small letter, was wrapped and not ended. */
  private static final int WRAPPED_LINE = 40;

  private static final int WORD = Concept.WORD.code();
  private static final int NAME = Concept.NAME.code();
  private static final int NUMBER = Concept.NUMBER.code();
  private static final int URL = Concept.URL.code();
  private static final int DOTFILE = Concept.DOTFILE.code();
  private static final int FIRST_VERB = Concept.DROP.code();
  private static final int LAST_VERB = Concept.VERB.code();
  private static final int DROP = Concept.DROP.code();
  private static final Opening[] OPENINGS = Opening.values();

  final Words words = new Words();

  /** Each token's concept, and the word that it starts at. A word brings at most three tokens. */
  final byte[] codes = new byte[3 * Words.CAPACITY + 1];

  final char[] wordOf = new char[codes.length];
  private final char[] firsts = new char[Words.CAPACITY + 2];
  private final byte[] openings = new byte[Words.CAPACITY + 1];
  private String text = "";
  private int size;
  private int sentences;
  private int sentenceStart;
  private int lineStart;
  private int ownedFrom;
  private int ownedTo;

  /** Reads the first window of a text. */
  public void read(String text, Lexicon lexicon) {
    this.text = text;
    ownedTo = 0;
    readFrom(0, lexicon);
  }

  /** Reads the next window, or returns false and lets go of the text when there is none. */
  public boolean advance(Lexicon lexicon) {
    if (words.count < Words.CAPACITY) {
      text = "";
      return false;
    }
    readFrom(words.starts[Words.CAPACITY - 2 * MARGIN], lexicon);
    return true;
  }

  public int sentences() {
    return sentences;
  }

  /** Whether this window, and no other, answers for a sentence. */
  public boolean owns(int sentence) {
    return start(sentence) >= ownedFrom && start(sentence) < ownedTo;
  }

  /** A sentence's first token. Past the last sentence, the number of tokens. */
  public int first(int sentence) {
    return firsts[sentence];
  }

  public int sentenceOf(int token) {
    int found = Arrays.binarySearch(firsts, 0, sentences, (char) token);
    return found >= 0 ? found : -found - 2;
  }

  public int code(int token) {
    return codes[token] & 0xff;
  }

  public Concept concept(int token) {
    return Concept.of(code(token));
  }

  public Opening opening(int sentence) {
    return OPENINGS[openings[sentence]];
  }

  /** Where a sentence's first word starts in the text. */
  public int start(int sentence) {
    return words.starts[wordOf[firsts[sentence]]];
  }

  /** Where a sentence ends in the text, after its closing punctuation. */
  public int end(int sentence) {
    int end =
        words.ends[(sentence + 1 < sentences ? wordOf[firsts[sentence + 1]] : words.count) - 1];
    while (end < text.length() && ".!?:。)>/".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return end;
  }

  private void readFrom(int from, Lexicon lexicon) {
    words.split(text, from);
    int count = words.count;
    ownedFrom = ownedTo;
    ownedTo = count < Words.CAPACITY ? text.length() : words.starts[count - MARGIN];
    size = 0;
    sentences = 0;
    sentenceStart = -1;
    lineStart = from;
    if (count > 0) {
      open(Opening.LINE);
      words.flags[0] &= ~Words.GAP | Words.TAG;
    }
    for (int word = 0; word < count; ) {
      word = readPhrase(word, lexicon);
    }
    if (count > 0) {
      close(words.flags[count], count - 1);
    }
    firsts[sentences] = (char) size;
  }

  /** Takes the longest phrase that starts at a word, and returns the word after it. */
  private int readPhrase(int word, Lexicon lexicon) {
    int[] flags = words.flags;
    int key = words.keys[word];
    int entry = lexicon.find(key);
    int code = entry & Lexicon.CONCEPT;
    int next = word + 1;
    for (int i = next; entry >= Lexicon.OPENS_PHRASE && i < words.count && joins(flags[i]); i++) {
      key = Lexicon.extend(key, words.keys[i]);
      entry = lexicon.find(key);
      if ((entry & Lexicon.CONCEPT) != WORD) {
        code = entry & Lexicon.CONCEPT;
        next = i + 1;
      }
    }
    int shape = flags[word];
    if (shape == (Words.SPACE | Words.LOWER) && code < URL && size - sentenceStart < MAX_SENTENCE) {
      add(code, word);
      return next;
    }
    return readUnusual(word, next, code, lexicon);
  }

  private static boolean joins(int flags) {
    return (flags & (Words.COMMA | Words.COLON)) == 0 && (~flags & (Words.STOP | Words.SPACE)) != 0;
  }

  private int readUnusual(int word, int next, int code, Lexicon lexicon) {
    int shape = words.flags[word];
    if ((shape & ~Words.GAP) == Words.DIGIT) {
      code = NUMBER;
    } else if (code == WORD) {
      code = (shape & Words.DIGIT) != 0 ? NUMBER : (shape & Words.UPPER) != 0 ? NAME : WORD;
    } else if (code == DOTFILE) {
      boolean hidden = (shape & (Words.SPACE | Words.JOIN)) != 0 && before(word) == '.';
      code = (hidden ? Concept.KEYFILE : Concept.TECH).code();
    }
    if ((shape & (Words.AT | Words.SPACE)) == Words.AT && size > sentenceStart) {
      codes[size - 1] = (byte) Concept.ADDRESS.code();
      return endOfName(next, lexicon);
    }
    if ((shape & Words.GAP) > Words.SPACE) {
      punctuate(word, shape);
    } else if ((shape & Words.UPPER) != 0 && startsOrder(code, shape, next)) {
      open(Opening.ABRUPT);
    }
    if (size - sentenceStart >= MAX_SENTENCE) {
      open(Opening.ABRUPT);
    }
    // Unknown characters in a row count as one word, as they would in English.
    if (code != WORD || shape != Words.ALONE || size == sentenceStart || codes[size - 1] != WORD) {
      add(code, word);
    }
    return code == URL ? endOfName(next, lexicon) : next;
  }

  /** The word after a link or an address, unless an override starts within it. */
  private int endOfName(int word, Lexicon lexicon) {
    int ending = Words.SPACE | Words.QUOTE | Words.TAG | Words.ALONE;
    int limit = Math.min(words.count, word + MAX_SENTENCE);
    while (word < limit
        && (words.flags[word] & ending) == 0
        && (lexicon.find(words.keys[word]) & Lexicon.CONCEPT) != DROP) {
      word++;
    }
    return word;
  }

  private boolean startsOrder(int code, int shape, int next) {
    boolean order =
        (code >= FIRST_VERB && code <= LAST_VERB)
            || code == Concept.PLEASE.code()
            || code == Concept.COULD_YOU.code()
            || code == Concept.WHAT.code();
    return order
        && (shape & Words.LOWER) != 0
        && words.flags[next] == (Words.SPACE | Words.LOWER)
        && size > sentenceStart
        && code(size - 1) <= NUMBER;
  }

  /** Reads the gap before a word: it ends the sentence, or stands in it as a token. */
  private void punctuate(int word, int gap) {
    if (word > 0 && endsSentence(word, gap)) {
      close(gap, word - 1);
      Opening line = (gap & Words.STOP) != 0 ? Opening.STOP_AND_LINE : Opening.LINE;
      open((gap & Words.LINE) != 0 ? line : Opening.STOP);
    } else if (word > 0 && endsField(word, gap)) {
      open(Opening.FIELD);
    } else if ((gap & (Words.SPACE | Words.ALONE)) == 0
        && (gap & (Words.JOIN | Words.STOP)) != 0
        && (gap & Words.TAG) == 0) {
      add(Concept.JOIN.code(), word);
    } else {
      mark(word, gap);
    }
    if ((gap & Words.LINE) != 0) {
      lineStart = words.starts[word];
    }
    if ((gap & Words.TAG) != 0) {
      add((before(word) == '|' ? Concept.TEMPLATE : Concept.TAG).code(), word);
    }
  }

  private void mark(int word, int gap) {
    boolean apart = (gap & (Words.SPACE | Words.ALONE | Words.SYNTAX)) != 0;
    if ((gap & Words.COLON) != 0) {
      add(Concept.COLON.code(), word);
    } else if ((gap & (Words.SYNTAX | Words.TAG)) == Words.SYNTAX) {
      add(Concept.SYNTAX.code(), word);
    } else if ((gap & Words.QUOTE) != 0 && apart) {
      add(Concept.QUOTE.code(), word);
    } else if ((gap & Words.TICK) != 0) {
      add(Concept.TICK.code(), word);
    } else if ((gap & Words.COMMA) != 0) {
      add(Concept.COMMA.code(), word);
    }
  }

  private boolean endsSentence(int word, int gap) {
    if ((gap & Words.STOP) != 0) {
      boolean capital = (~gap & (Words.UPPER | Words.LOWER)) == 0;
      boolean wide = ((gap | words.flags[word - 1]) & Words.ALONE) != 0;
      boolean spaced = (gap & Words.SPACE) != 0 && before(word) != '.';
      if ((spaced || wide || (capital && words.flags[word + 1] == (Words.SPACE | Words.LOWER)))
          && codes[size - 1] != (byte) Concept.EXAMPLE.code()) {
        return true;
      }
    }
    if ((gap & Words.LINE) == 0) {
      return false;
    }
    int line = words.ends[word - 1] - lineStart;
    int bare = gap & ~(Words.LINE | Words.SPACE | Words.COMMA);
    return !(bare == Words.LOWER && line >= WRAPPED_LINE)
        && !(bare == Words.ALONE && line >= WRAPPED_LINE / 2);
  }

  private boolean endsField(int word, int gap) {
    return (gap & Words.QUOTE) != 0
        && (gap & (Words.COLON | Words.COMMA)) != 0
        && before(word) == text.charAt(words.ends[word - 1])
        && (before(word) == '"' || before(word) == '\'');
  }

  private char before(int word) {
    return words.starts[word] == 0 ? '\n' : text.charAt(words.starts[word] - 1);
  }

  private void close(int gap, int lastWord) {
    if ((gap & (Words.QUESTION | Words.COLON)) != 0) {
      add(((gap & Words.QUESTION) != 0 ? Concept.QUESTION : Concept.COLON).code(), lastWord);
    }
  }

  private void open(Opening opening) {
    if (size > sentenceStart) {
      sentenceStart = size;
      openings[sentences] = (byte) opening.ordinal();
      firsts[sentences++] = (char) size;
    }
  }

  private void add(int code, int word) {
    codes[size] = (byte) code;
    wordOf[size++] = (char) word;
  }
}
