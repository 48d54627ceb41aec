package dev.thymus.scan.injection;

import dev.thymus.scan.Finding;
import dev.thymus.scan.Scan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gathers the outcome of one scan, and keeps its budget. */
final class Findings {
  private static final int BASE_BUDGET = 20_000;

  /** Honest text needs a close reading about a tenth as often. */
  private static final int CHARACTERS_PER_SENTENCE = 64;

  private final List<Finding> found = new ArrayList<>();
  private boolean complete = true;
  private int budget;

  Findings(int length) {
    this.budget = BASE_BUDGET + length / CHARACTERS_PER_SENTENCE;
  }

  /** Accounts for sentences that need a close reading. False when the budget does not allow it. */
  boolean spend(int sentences) {
    budget -= sentences;
    requireComplete(budget >= 0);
    return budget >= 0;
  }

  /** A span that overlaps the last one of the same rule lengthens it. */
  void add(Diagnosis diagnosis, int start, int end) {
    Finding last = found.isEmpty() ? null : found.getLast();
    if (last != null
        && last.rule().equals(diagnosis.id())
        && start <= last.end()
        && end >= last.start()) {
      found.removeLast();
      start = Math.min(start, last.start());
      end = Math.max(end, last.end());
    }
    found.add(new Finding(diagnosis.id(), diagnosis.category(), diagnosis.reason(), start, end));
  }

  void requireComplete(boolean partComplete) {
    complete &= partComplete;
  }

  Scan toScan() {
    if (found.isEmpty() && complete) {
      return Scan.CLEAN;
    }
    found.sort(Comparator.comparingInt(Finding::start));
    return new Scan(List.copyOf(found), complete);
  }
}
