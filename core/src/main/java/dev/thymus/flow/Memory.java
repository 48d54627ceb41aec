package dev.thymus.flow;

import java.util.HashMap;
import java.util.Map;

/**
 * The values that a conversation or a principal has met, as keyed hashes. It is the fold of a log
 * of {@link Marks}, so a store keeps only that log. Bounded; not thread-safe.
 */
public final class Memory {
  private static final int CAPACITY = 50_000;

  private final Map<Long, Integer> bitsByKey = new HashMap<>();

  /** The bits under the key, or 0. */
  public int bits(long key) {
    return bitsByKey.getOrDefault(key, 0);
  }

  /** Takes in the marks of one audit record. */
  public void add(Marks marks, long record) {
    for (int i = 0; i < marks.size() && bitsByKey.size() < CAPACITY; i++) {
      bitsByKey.merge(marks.key(i), marks.bits(i), (old, added) -> old | added);
    }
  }

  /** About how much heap it holds, for caches. */
  public int weight() {
    return 100 + 64 * bitsByKey.size();
  }
}
