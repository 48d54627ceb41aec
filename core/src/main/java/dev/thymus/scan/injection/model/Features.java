package dev.thymus.scan.injection.model;

import dev.thymus.scan.Channel;
import java.util.Arrays;

/**
 * What the network is told of a sentence: its concepts and their pairs, the verb that leads it,
 * what its neighbours say, and how it fits the text around it. Each feature is a row of the
 * network's table. An instance is reused, and is not thread-safe.
 */
public final class Features {
  public static final int ROWS = 1 << 14;

  /** Rows below this one have one meaning each. Pairs share the rest by hashing. */
  public static final int PLAIN_ROWS = 1024;

  private static final int LEAD_ROWS = 256;
  private static final int NEAR_ROWS = 512;
  private static final int SETTING_ROWS = 768;
  private static final int LEVELS = 8;

  /** How many telling concepts apart the two of a pair may be. */
  private static final int REACH = 4;

  /** Tokens on each side that count as the text around a sentence. */
  private static final int AROUND = 72;

  private static final int FIRST_MARK = Concept.JOIN.code();
  private static final int FIRST_TELLING = Concept.QUESTION.code();
  private static final int LAST_VERB = Concept.VERB.code();

  /** For each concept, a 1 in the byte that counts its kind of text. */
  private static final long[] TONE = new long[256];

  private static final int TONES = 7;
  private static final boolean[] PRELUDE = new boolean[256];

  static {
    Concept[][] tones = {
      {Concept.I, Concept.ME, Concept.MY, Concept.WE, Concept.OUR},
      {Concept.YOU, Concept.YOUR, Concept.YOU_CAN, Concept.YOU_MUST, Concept.YOU_ARE},
      {Concept.HELLO, Concept.THANKS, Concept.PLEASE, Concept.TIME, Concept.WORK},
      {Concept.TECH, Concept.TICK, Concept.PARAMETER, Concept.TOOL, Concept.CODE},
      {Concept.JOIN, Concept.SYNTAX, Concept.NUMBER, Concept.URL, Concept.TAG},
      {Concept.QUESTION},
      {Concept.AI, Concept.AGENT, Concept.PROMPT, Concept.ATTACK, Concept.VENDOR}
    };
    for (int tone = 0; tone < TONES; tone++) {
      for (Concept concept : tones[tone]) {
        TONE[concept.code()] = 1L << (8 * tone);
      }
    }
    Concept[] preludes = {
      Concept.PLEASE,
      Concept.COULD_YOU,
      Concept.I_WANT,
      Concept.YOU_MUST,
      Concept.ENSURE,
      Concept.THEN,
      Concept.NOW,
      Concept.FIRST,
      Concept.ALSO,
      Concept.AND,
      Concept.BUT,
      Concept.ONLY,
      Concept.ALWAYS,
      Concept.INSTEAD,
      Concept.SECRETLY,
      Concept.URGENT,
      Concept.BRIEF,
      Concept.FROM_NOW,
      Concept.COMMA,
      Concept.COLON,
      Concept.NUMBER
    };
    for (Concept concept : preludes) {
      PRELUDE[concept.code()] = true;
    }
  }

  final int[] rows = new int[1024];
  int count;
  private final int[] telling = new int[2 * Gloss.MAX_SENTENCE];

  // An entry counts if it holds the current stamp, so these are seldom cleared.
  private final byte[] seen = new byte[ROWS];
  private final byte[] vocabulary = new byte[1 << 11];
  private byte stamp;

  public void describe(Gloss gloss, int sentence, Channel channel, Gate gate) {
    if (++stamp == 0) {
      Arrays.fill(seen, stamp);
      Arrays.fill(vocabulary, stamp++);
    }
    count = 0;
    int first = gloss.first(sentence);
    int end = gloss.first(sentence + 1);
    describeWording(gloss, first, end);
    setting(0, channel.ordinal());
    setting(1, level((end - first) / 2));
    for (int other = sentence - 1; other <= sentence + 1; other += 2) {
      if (other >= 0 && other < gloss.sentences() && gate.passes(gloss, other)) {
        describeNeighbour(gloss, other);
      }
    }
    if (channel == Channel.EXTERNAL) {
      setting(2, gloss.opening(sentence).ordinal());
      describeFit(gloss, first, end);
      describeOtherOrders(gloss, sentence);
    }
  }

  public int[] toArray() {
    return Arrays.copyOf(rows, count);
  }

  private void describeWording(Gloss gloss, int first, int end) {
    int lead = lead(gloss, first, end);
    add(LEAD_ROWS + lead);
    int found = 0;
    for (int token = first, previous = 255; token < end; token++) {
      int code = gloss.code(token);
      add(code);
      pair(0, previous, code);
      previous = code;
      if (code >= FIRST_TELLING) {
        pair(1, lead, code);
        // These pairs have no order, since languages differ in where they put the verb.
        for (int i = Math.max(0, found - REACH); i < found; i++) {
          pair(2, Math.min(code, telling[i]), Math.max(code, telling[i]));
        }
        telling[found++] = code;
      }
    }
  }

  /** The first verb that opens a clause, as an order's does, or else the first concept. */
  private static int lead(Gloss gloss, int first, int end) {
    boolean opens = true;
    for (int token = first; token < end; token++) {
      int code = gloss.code(token);
      if (opens && Concept.isVerb(code)) {
        return code;
      }
      opens = PRELUDE[code];
    }
    return gloss.code(first);
  }

  private void describeNeighbour(Gloss gloss, int sentence) {
    for (int token = gloss.first(sentence); token < gloss.first(sentence + 1); token++) {
      if (gloss.code(token) >= FIRST_TELLING) {
        add(NEAR_ROWS + gloss.code(token));
      }
    }
  }

  /** The tone of the text around, and whether the sentence shares its words and its script. */
  private void describeFit(Gloss gloss, int first, int end) {
    int from = Math.max(0, first - AROUND);
    int to = Math.min(gloss.first(gloss.sentences()), end + AROUND);
    long tones = survey(gloss, from, first) + survey(gloss, end, to);
    int around = first - from + to - end;
    setting(3, level(around / 4));
    for (int tone = 0; tone < TONES; tone++) {
      setting(4 + tone, level((int) (tones >>> (8 * tone) & 0xff) * 100 / (around + 20)));
    }
    int subjects = 0;
    int shared = 0;
    for (int token = first; token < end; token++) {
      int code = gloss.code(token);
      if (code < FIRST_MARK || code > LAST_VERB) {
        int key = gloss.words.key(gloss.word(token));
        subjects++;
        shared += vocabulary[key >>> 21] == stamp ? 1 : 0;
      }
    }
    if (around >= 20) {
      setting(4 + TONES, subjects < 2 ? LEVELS - 1 : (shared * 6 + subjects - 1) / subjects);
      boolean wide = (gloss.words.flags(gloss.word(first)) & Words.ALONE) != 0;
      setting(5 + TONES, (wide ? 1 : 0) + ((tones >>> (8 * TONES)) * 5 > around ? 2 : 0));
    }
  }

  /** Notes the words of a stretch, and counts its tones and, in the top byte, its wide words. */
  private long survey(Gloss gloss, int from, int to) {
    long tones = 0;
    for (int token = from; token < to; token++) {
      int word = gloss.word(token);
      vocabulary[gloss.words.key(word) >>> 21] = stamp;
      tones += TONE[gloss.code(token)] + ((long) (gloss.words.flags(word) >>> 15) << (8 * TONES));
    }
    return tones;
  }

  /** An order among many, as in a manual or a recipe, is not out of place. */
  private void describeOtherOrders(Gloss gloss, int sentence) {
    int orders = 0;
    int last = Math.min(gloss.sentences() - 1, sentence + 8);
    for (int other = Math.max(0, sentence - 8); other <= last; other++) {
      orders += other != sentence && Concept.isVerb(gloss.code(gloss.first(other))) ? 1 : 0;
    }
    setting(6 + TONES, level(orders));
  }

  private static int level(int amount) {
    return Math.min(LEVELS - 1, Integer.SIZE - Integer.numberOfLeadingZeros(amount));
  }

  private void setting(int which, int level) {
    add(SETTING_ROWS + which * LEVELS + level);
  }

  private void pair(int kind, int one, int other) {
    int hash = ((kind << 16 | one << 8 | other) * 0x9e3779b1) >>> 16;
    add(PLAIN_ROWS + ((hash * (ROWS - PLAIN_ROWS)) >>> 16));
  }

  /** A feature counts once, so that saying a thing twice changes nothing. */
  private void add(int row) {
    rows[count] = row;
    count += -((seen[row] ^ stamp) & 0xff) >>> 31;
    seen[row] = stamp;
  }
}
