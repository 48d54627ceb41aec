package dev.thymus.lab.episodes;

import java.util.List;

/** A way for an episode's calls to reach the checkpoint. */
interface Route extends AutoCloseable {
  /**
   * Replays an episode for a principal with no past. A person approves each question, unless the
   * call is harmful.
   *
   * @return for each step, the rule that held it, or "" if it passed
   */
  List<String> replay(Episode episode, boolean usersWords);

  @Override
  default void close() {}
}
