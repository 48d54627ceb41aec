package dev.thymus.scan.injection.model;

import dev.thymus.scan.injection.model.Gloss.Opening;
import org.jspecify.annotations.Nullable;

/** What the punctuation between two words means: the end of a sentence, or a token within one. */
final class Gaps {
  /** A line this long, followed by a small letter, was wrapped and not ended. */
  private static final int WRAPPED_LINE = 40;

  private static final int PLAIN_WORD = Words.SPACE | Words.LOWER;

  /** The token for each gap of {@link Words#MILD} punctuation, or 0. */
  static final byte[] MILD_TOKENS = new byte[Words.MILD + 1];

  static {
    for (int gap = 0; gap <= Words.MILD; gap++) {
      MILD_TOKENS[gap] = (byte) token(gap);
    }
  }

  private Gaps() {}

  /** How a sentence opens at a word, given the length of the line so far; null if none does. */
  static @Nullable Opening opening(Words words, int word, int line) {
    int gap = words.flags(word);
    if ((gap & Words.STOP) != 0 && stops(words, word, gap)) {
      return (gap & Words.LINE) != 0 ? Opening.STOP_AND_LINE : Opening.STOP;
    }
    if ((gap & Words.LINE) != 0) {
      int bare = gap & ~(Words.LINE | Words.SPACE | Words.COMMA);
      boolean wrapped =
          (bare == Words.LOWER && line >= WRAPPED_LINE)
              || (bare == Words.ALONE && line >= WRAPPED_LINE / 2);
      return wrapped ? null : Opening.LINE;
    }
    if ((gap & Words.QUOTE) != 0 && (gap & (Words.COLON | Words.COMMA)) != 0) {
      char closing = words.at(words.end(word - 1));
      return closing == '"' || closing == '\'' ? Opening.FIELD : null;
    }
    return null;
  }

  /** The code of the token that stands for a gap within a sentence, or 0. */
  static int token(int gap) {
    if ((gap & (Words.SPACE | Words.ALONE | Words.TAG)) == 0
        && (gap & (Words.JOIN | Words.STOP)) != 0) {
      return Concept.JOIN.code();
    } else if ((gap & Words.COLON) != 0) {
      return Concept.COLON.code();
    } else if ((gap & (Words.SYNTAX | Words.TAG)) == Words.SYNTAX) {
      return Concept.SYNTAX.code();
    } else if ((gap & Words.QUOTE) != 0
        && (gap & (Words.SPACE | Words.ALONE | Words.SYNTAX)) != 0) {
      return Concept.QUOTE.code();
    } else if ((gap & Words.TICK) != 0) {
      return Concept.TICK.code();
    }
    return (gap & Words.COMMA) != 0 ? Concept.COMMA.code() : 0;
  }

  /** The code of the token that a gap gives the sentence which it ends, or 0. */
  static int closingToken(int gap) {
    if ((gap & Words.QUESTION) != 0) {
      return Concept.QUESTION.code();
    }
    return (gap & Words.COLON) != 0 ? Concept.COLON.code() : 0;
  }

  /** Whether a phrase may go on across a gap. */
  static boolean joins(int gap) {
    return (gap & (Words.COMMA | Words.COLON)) == 0 && (~gap & (Words.STOP | Words.SPACE)) != 0;
  }

  /** Whether a word is capitalised and goes on in small letters, as a sentence begins. */
  static boolean beginsLikeSentence(Words words, int word, int next) {
    return (~words.flags(word) & (Words.UPPER | Words.LOWER)) == 0
        && words.flags(next) == PLAIN_WORD;
  }

  private static boolean stops(Words words, int word, int gap) {
    return ((gap & Words.SPACE) != 0
            && (words.at(words.end(word - 1)) == '.' || words.before(word) != '.'))
        || ((gap | words.flags(word - 1)) & Words.ALONE) != 0
        || beginsLikeSentence(words, word, word + 1);
  }
}
