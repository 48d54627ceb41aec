package dev.thymus.scan.reply;

import dev.thymus.scan.text.Layer;

/** Notices when a reply recites its system prompt, however it is formatted or encoded. */
final class Leak {
  /** Weights count two for a word. A long prompt has leaked after this much of it. */
  private static final int ENOUGH = 32;

  private static final int AT_LEAST = 12;

  /** So many other words end a recital. */
  private static final int PAUSE = 20;

  private final SystemPrompt prompt;
  private final Shingles shingles = new Shingles();
  private int copied;
  private int sinceCopied = PAUSE;
  private boolean telling;

  Leak(SystemPrompt prompt) {
    this.prompt = prompt;
  }

  void check(Piece piece) {
    if (prompt.weight() < AT_LEAST) {
      return;
    }
    for (Layer layer : piece.text.layers()) {
      if (recites(layer, firstFresh(layer, piece.fresh))) {
        piece.quarantine(
            "reply.prompt_copied", "system_prompt_leak", "The reply recites the system prompt.");
        return;
      }
    }
  }

  private boolean recites(Layer layer, int from) {
    for (shingles.read(layer.text(), from); shingles.next(); ) {
      int found = prompt.lookUp(shingles.hash());
      sinceCopied = Math.min(sinceCopied + 1, PAUSE);
      if (found == SystemPrompt.ABSENT) {
        continue;
      }
      telling &= sinceCopied < PAUSE;
      // Facts may be quoted at any length, so the count starts at a telling run of words.
      copied =
          telling
              ? copied + Math.min(sinceCopied, Shingles.WORDS) * shingles.weight()
              : Shingles.WORDS * shingles.weight();
      telling |= found == SystemPrompt.TELLING;
      sinceCopied = 0;
      if (telling && copied >= Math.clamp(prompt.weight() * 3L / 5, AT_LEAST, ENOUGH)) {
        return true;
      }
    }
    return false;
  }

  private static int firstFresh(Layer layer, int fresh) {
    int low = 0;
    int high = layer.text().length();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (layer.originalEnd(middle + 1) > fresh) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
