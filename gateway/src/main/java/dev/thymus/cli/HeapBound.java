package dev.thymus.cli;

/**
 * Keeps the heap near its live size. Left alone, the serial collector grows the old generation to
 * its maximum before it collects it, so a busy process would hold a gigabyte of garbage.
 */
final class HeapBound {
  private static final long ALLOWANCE_BYTES = 28 << 20;

  private long limit = 2 * ALLOWANCE_BYTES;

  /** The limit grows with what is live, so that collecting stays a small share of the work. */
  void check() {
    if (used() > limit) {
      System.gc();
      limit = used() * 3 / 2 + ALLOWANCE_BYTES;
    }
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
