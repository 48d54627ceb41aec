package dev.thymus.scan.shell;

/** Bounds the work and the nesting of one reading, and remembers whether its syntax was sound. */
final class Budget {
  private static final int MAX_DEPTH = 100;
  private static final int WORK_PER_CHARACTER = 24;
  private static final int BASE_WORK = 200_000;

  /** Ends a reading that went past a limit. */
  static final class Exceeded extends RuntimeException {
    Exceeded() {
      super(null, null, false, false);
    }
  }

  private final long limit;
  private long work;
  private int depth;
  private boolean malformed;

  Budget(int length) {
    limit = BASE_WORK + (long) WORK_PER_CHARACTER * length;
  }

  void spend(long units) {
    work += units;
    if (work > limit) {
      throw new Exceeded();
    }
  }

  long spent() {
    return work;
  }

  void descend() {
    if (++depth > MAX_DEPTH) {
      throw new Exceeded();
    }
  }

  void ascend() {
    depth--;
  }

  void markMalformed() {
    malformed = true;
  }

  boolean malformed() {
    return malformed;
  }
}
