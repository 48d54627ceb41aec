package dev.thymus.evolution;

import dev.thymus.genome.Fitness;
import dev.thymus.genome.Genes;

/**
 * A conversation's one rating, and what is known of where it came from.
 *
 * @param rating from 0 to 1
 * @param trial the number of the trial whose coin placed the conversation, or 0
 * @param challenger whether that coin gave it the challenger
 * @param genes those that the conversation had
 * @param inTrial how many of this voter's ratings that trial has counted
 * @param lately how many of the genome's last {@link #LATELY} ratings are this voter's
 * @param measured the rated interaction's cost
 */
public record Ballot(
    double rating,
    long trial,
    boolean challenger,
    Genes genes,
    long inTrial,
    long lately,
    Fitness measured) {
  public static final int MOST_PER_VOTER = 3;
  public static final int LATELY = 100;
}
