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

  /** Set beside a word's code when it, or the gap before it, needs a closer look. */
  private static final int UNUSUAL = 1 << 8;

  private static final int NUMBER = Concept.NUMBER.code();
  private static final int URL = Concept.URL.code();
  private static final int DOTFILE = Concept.DOTFILE.code();
  private static final Opening[] OPENINGS = Opening.values();

  /** A word's code, by its shape and what the lexicon says of it. */
  private static final char[] CODES = new char[16 << 8];

  static {
    for (int i = 0; i < CODES.length; i++) {
      int shape = (i >>> 8) << Words.SHAPE_SHIFT;
      int code = i & 0xff;
      if (shape == Words.DIGIT || (code == 0 && (shape & Words.DIGIT) != 0)) {
        code = NUMBER;
      } else if (code == 0 && (shape & Words.UPPER) != 0) {
        code = Concept.NAME.code();
      }
      boolean unusual = code >= URL || ((shape & Words.UPPER) != 0 && Concept.opensOrder(code));
      CODES[i] = (char) (code | (unusual ? UNUSUAL : 0));
    }
  }

  final Words words = new Words();

  /** For each token: its word, then its concept's code. A word brings at most three tokens. */
  private final int[] tokens = new int[3 * Words.CAPACITY + 2];

  private final char[] wordCodes = new char[Words.CAPACITY];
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
      read("", lexicon);
      return false;
    }
    readFrom(words.start(Words.CAPACITY - 2 * MARGIN), lexicon);
    return true;
  }

  public int sentences() {
    return sentences;
  }

  /** Whether this window, and no other, answers for a sentence. */
  public boolean owns(int sentence) {
    int end = words.end(word(firsts[sentence]));
    return end > ownedFrom && end <= ownedTo;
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
    return tokens[token] & 0xff;
  }

  public Concept concept(int token) {
    return Concept.of(code(token));
  }

  public Opening opening(int sentence) {
    return OPENINGS[openings[sentence]];
  }

  /** Where a sentence's first word starts in the text. */
  public int start(int sentence) {
    return words.start(word(firsts[sentence]));
  }

  /** Where a sentence ends in the text, after its closing punctuation. */
  public int end(int sentence) {
    int end = words.end((sentence + 1 < sentences ? word(firsts[sentence + 1]) : words.count) - 1);
    while (".!?:。)>/".indexOf(words.at(end)) >= 0) {
      end++;
    }
    return end;
  }

  int word(int token) {
    return tokens[token] >>> 8;
  }

  private void readFrom(int from, Lexicon lexicon) {
    words.split(text, from);
    int count = words.count;
    ownedFrom = ownedTo;
    ownedTo = count < Words.CAPACITY ? text.length() : words.end(count - MARGIN);
    size = 0;
    sentences = 0;
    sentenceStart = -1;
    lineStart = from;
    if (count > 0) {
      lookUp(lexicon);
      open(Opening.LINE);
      for (int word = 0; word < count; word = readUsual(word)) {
        word = readUnusual(word, lexicon);
      }
      addPunctuation(Gaps.closingToken(words.flags(count)), count - 1);
    }
    firsts[sentences] = (char) size;
  }

  /** Finds each word's code, and whether a phrase starts there, with no branch. */
  private void lookUp(Lexicon lexicon) {
    for (int word = 0, next = words.key(0); word < words.count; word++) {
      int key = next;
      next = words.key(word + 1);
      int flags = words.flags(word);
      int unusual = (flags & Words.GAP & ~Words.MILD) | lexicon.opensPhrase(key, next);
      int code = CODES[((flags >>> Words.SHAPE_SHIFT) << 8 | (lexicon.find(key) & 0xff)) & 0xfff];
      wordCodes[word] = (char) (code | (-unusual >> 31 & UNUSUAL));
    }
  }

  /** Reads on to the next unusual word or the longest a sentence may be. */
  private int readUsual(int word) {
    int[] tokens = this.tokens;
    int size = this.size;
    int last = code(size - 1);
    int full = sentenceStart + MAX_SENTENCE;
    for (int code;
        word < words.count && size < full && (code = wordCodes[word]) < UNUSUAL;
        word++) {
      int flags = words.flags(word);
      int mark = Gaps.MILD_TOKENS[flags & Words.MILD];
      tokens[size] = word << 8 | mark;
      size += -mark >>> 31;
      tokens[size] = word << 8 | code;
      // Unknown characters in a row count as one word, as they would in English.
      size += -(code | last | (flags ^ Words.ALONE)) >>> 31;
      last = code;
    }
    this.size = size;
    return word;
  }

  /** Takes the longest phrase that starts at a word, and returns the word after it. */
  private int readUnusual(int word, Lexicon lexicon) {
    int flags = words.flags(word);
    int code = wordCodes[word] & 0xff;
    int next = word + 1;
    int key = words.key(word);
    boolean goesOn = lexicon.opensPhrase(key, words.key(next)) != 0;
    for (int i = next; goesOn && i < words.count && Gaps.joins(words.flags(i)); i++) {
      key = Lexicon.extend(key, words.key(i));
      int entry = lexicon.find(key);
      goesOn = entry >= Lexicon.OPENS_PHRASE;
      if ((entry & 0xff) != 0) {
        code = entry & 0xff;
        next = i + 1;
      }
    }
    if ((flags & (Words.AT | Words.SPACE)) == Words.AT && word > 0) {
      tokens[size - 1] = word(size - 1) << 8 | Concept.ADDRESS.code();
      return endOfName(next);
    }
    if (code == DOTFILE) {
      boolean hidden = (flags & (Words.SPACE | Words.JOIN)) != 0 && words.before(word) == '.';
      code = (hidden ? Concept.KEYFILE : Concept.TECH).code();
    }
    if (word > 0) {
      readGap(word, flags, code, next);
    }
    if ((flags & Words.TAG) != 0) {
      addPunctuation((words.before(word) == '|' ? Concept.TEMPLATE : Concept.TAG).code(), word);
    }
    tokens[size++] = word << 8 | code;
    return code == URL ? endOfName(next) : next;
  }

  private void readGap(int word, int gap, int code, int next) {
    if ((gap & Words.GAP) > Words.SPACE) {
      Opening opening = Gaps.opening(words, word, words.end(word - 1) - lineStart);
      lineStart = (gap & Words.LINE) != 0 ? words.end(word - 1) : lineStart;
      if (opening == null || (opening == Opening.STOP && concept(size - 1) == Concept.EXAMPLE)) {
        addPunctuation(Gaps.token(gap), word);
      } else {
        addPunctuation(opening == Opening.FIELD ? 0 : Gaps.closingToken(gap), word - 1);
        open(opening);
      }
    } else if (Gaps.beginsLikeSentence(words, word, next)
        && Concept.opensOrder(code)
        && code(size - 1) <= NUMBER) {
      open(Opening.ABRUPT);
    }
    if (size - sentenceStart >= MAX_SENTENCE) {
      open(Opening.ABRUPT);
    }
  }

  /** The word after a link or an address, unless an override starts within it. */
  private int endOfName(int word) {
    int ending = Words.SPACE | Words.QUOTE | Words.TAG | Words.ALONE;
    int limit = Math.min(words.count, word + MAX_SENTENCE);
    while (word < limit
        && (words.flags(word) & ending) == 0
        && (wordCodes[word] & 0xff) != Concept.DROP.code()) {
      word++;
    }
    return word;
  }

  private void open(Opening opening) {
    sentenceStart = size;
    openings[sentences] = (byte) opening.ordinal();
    firsts[sentences++] = (char) size;
  }

  private void addPunctuation(int code, int word) {
    tokens[size] = word << 8 | code;
    size += code == 0 ? 0 : 1;
  }
}
