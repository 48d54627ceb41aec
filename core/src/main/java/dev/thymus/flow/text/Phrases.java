package dev.thymus.flow.text;

import dev.thymus.flow.Fingerprints;
import java.util.Arrays;

/**
 * Hashes of a text's runs of four words, whatever their case and punctuation, for telling whether
 * one text copies another. A source is remembered by winnowing (Schleimer, Wilkerson and Aiken,
 * 2003): the least hash of every four in a row, which any shared run of seven words must contain.
 */
public final class Phrases {
  /** The most characters of one text that are read. */
  public static final int LONGEST_TEXT = 256 * 1024;

  private static final int RUN = 4;
  private static final int WINDOW = 4;
  private static final byte[] FOLDED = new byte[128];

  static {
    for (char c = 0; c < FOLDED.length; c++) {
      FOLDED[c] = (byte) (Character.isLetterOrDigit(c) ? Character.toLowerCase(c) : 0);
    }
  }

  private final long seed;
  private final long multiplier;

  public Phrases(Fingerprints fingerprints) {
    seed = fingerprints.of("\0phrase seed");
    multiplier = fingerprints.of("\0phrase multiplier") | 1;
  }

  /** Every run, in order. */
  public long[] all(String text) {
    int length = Math.min(text.length(), LONGEST_TEXT);
    int[] words = new int[length + 1];
    int count = 0;
    int word = 0;
    // No branch depends on where a word ends, which a processor cannot predict.
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c == '\'' || c == '’') {
        continue;
      }
      int letter = c < 128 ? FOLDED[c] : Character.isLetter(c) ? Character.toLowerCase(c) : 0;
      if (letter >= 0x2e80) {
        words[count++] = word + letter;
        word = 0;
        continue;
      }
      int inWord = -letter >> 31;
      words[count] = word;
      count += ((word | -word) >>> 31) & ~inWord;
      word = (word * 33 + letter) & inWord;
    }
    words[count] = word;
    count += word == 0 ? 0 : 1;
    long[] runs = new long[Math.max(0, count - RUN + 1)];
    for (int i = 0; i < runs.length; i++) {
      long hash = mix(seed ^ pair(words, i));
      runs[i] = mix(hash ^ pair(words, i + 2));
    }
    return runs;
  }

  /** The runs by which a source is remembered: about two in five, and seldom one twice. */
  public long[] sample(String text) {
    long[] runs = all(text);
    if (runs.length < WINDOW) {
      return runs;
    }
    int count = 0;
    long[] seen = new long[Integer.highestOneBit(runs.length)];
    for (int i = 0; i + WINDOW <= runs.length; i++) {
      long least = Math.min(Math.min(runs[i], runs[i + 1]), Math.min(runs[i + 2], runs[i + 3]));
      int slot = (int) least & (seen.length - 1);
      long change = least ^ seen[slot];
      runs[count] = least;
      count += (int) ((change | -change) >>> 63);
      seen[slot] = least;
    }
    return Arrays.copyOf(runs, count);
  }

  private long mix(long value) {
    return (value * multiplier) ^ Math.unsignedMultiplyHigh(value, multiplier);
  }

  private static long pair(int[] words, int at) {
    return ((long) words[at] << 32) | Integer.toUnsignedLong(words[at + 1]);
  }
}
