package dev.thymus.scan.text;

import java.util.List;

/**
 * A text prepared for scanning, once for all scanners. Immutable.
 *
 * @param layers the normalised text first, then each text that was found encoded within it
 * @param marks what was disguised, hidden or encoded, ordered by start
 * @param complete false when encodings were nested too deep or too much to read them all
 */
public record Text(String original, List<Layer> layers, List<Mark> marks, boolean complete) {
  /** Takes time linear in the length, and does not copy a text in which nothing is disguised. */
  public static Text of(String original) {
    return new Normaliser(original).run();
  }
}
