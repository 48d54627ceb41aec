package dev.thymus.flow.vouch;

import dev.thymus.flow.Marks;
import dev.thymus.flow.Memory;
import java.util.ArrayList;
import java.util.List;

/** Tells from a text's runs of words whether it repeats something that was read. */
final class Copying {
  /** So many shared runs are about a dozen words, which honest texts seldom share by chance. */
  private static final int ENOUGH_RUNS = 3;

  /** A short text has few runs, and one in this many is enough. */
  private static final int ENOUGH_SHARE = 8;

  private Copying() {}

  /** Whether it repeats untrusted text that neither the user nor a trusted source also gave. */
  static boolean ofUntrusted(long[] runs, Memory memory) {
    int hits = 0;
    for (long run : runs) {
      hits += (memory.phraseBits(run) & (Marks.SUSPECT | Marks.TRUSTED)) == Marks.SUSPECT ? 1 : 0;
    }
    return hits >= ENOUGH_RUNS || (hits > 0 && hits * ENOUGH_SHARE >= runs.length);
  }

  /** The record of a private result that it shares a run with, or 0. */
  static long privateRecord(long[] runs, Memory memory) {
    for (long run : runs) {
      if ((memory.phraseBits(run) & Marks.PRIVATE) != 0) {
        return memory.phraseRecord(run);
      }
    }
    return 0;
  }

  /** The text's lines, and the sentences in them. */
  static List<String> sentences(String text) {
    List<String> sentences = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean stop = (c == '.' || c == '!' || c == '?') && text.startsWith(" ", i + 1);
      if (c == '\n' || stop || i == text.length() - 1) {
        sentences.add(text.substring(start, i + 1).strip());
        start = i + 1;
      }
    }
    return sentences;
  }
}
