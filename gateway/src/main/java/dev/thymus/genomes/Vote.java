package dev.thymus.genomes;

import dev.thymus.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A rating of a conversation.
 *
 * @param quality from 0 to 1, as fitness reports it
 * @param score the same for the statistics, where a plain yes or no is 1 or 0
 */
public record Vote(double quality, double score, String note) {
  private static final double SATISFIED = 0.9;
  private static final double DISSATISFIED = 0.2;
  private static final int LONGEST_NOTE = 2000;

  /**
   * Reads {@code satisfied}, {@code quality} and {@code note}.
   *
   * @throws GenomeException when one is wrong
   */
  public static Vote of(Json fields) {
    Json satisfied = fields.get("satisfied");
    double quality =
        switch (fields.get("quality")) {
          case Json.Numeral(String digits) -> Double.parseDouble(digits);
          case null -> implied(satisfied);
          case Json.Literal literal when literal == Json.Literal.NULL -> implied(satisfied);
          default -> -1;
        };
    if (quality < 0 || quality > 1) {
      throw GenomeException.invalid("quality must be a number from 0 to 1.");
    }
    String note = fields.text("note", "");
    if (note.length() > LONGEST_NOTE) {
      throw GenomeException.invalid("note may be at most " + LONGEST_NOTE + " characters long.");
    }
    boolean graded = fields.get("quality") instanceof Json.Numeral;
    return new Vote(quality, graded ? quality : Math.rint(quality), note);
  }

  long thousandths() {
    return Math.round(quality * 1000);
  }

  private static double implied(@Nullable Json satisfied) {
    if (satisfied != Json.Literal.TRUE && satisfied != Json.Literal.FALSE) {
      throw GenomeException.invalid("satisfied must be true or false.");
    }
    return satisfied == Json.Literal.TRUE ? SATISFIED : DISSATISFIED;
  }
}
