package dev.thymus.genomes;

import dev.thymus.genome.Style;
import dev.thymus.genome.Task;

/**
 * What a conversation keeps for life.
 *
 * @param user whose style it is
 * @param trial the one whose coin placed it, or 0
 */
record Placement(
    long version, Task task, String user, Style style, long trial, boolean challenger) {
  /** Another user who joins the conversation does not get the first one's preferences. */
  Style styleFor(String speaker) {
    return speaker.isEmpty() || speaker.equals(user) ? style : Style.NONE;
  }
}
