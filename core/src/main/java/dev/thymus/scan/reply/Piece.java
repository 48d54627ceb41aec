package dev.thymus.scan.reply;

import dev.thymus.scan.Finding;
import dev.thymus.scan.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A piece of a reply after the end of the one before, and what the checks make of it. */
final class Piece {
  final Text text;

  /** Where the piece itself starts. What comes before has been released. */
  final int fresh;

  /** For each character of the piece itself, the flags of {@link Markdown}. */
  private final byte[] flags;

  private int allFlags;

  final List<Finding> removals = new ArrayList<>();
  final List<Finding> threats = new ArrayList<>();

  Piece(Text text, int fresh) {
    this.text = text;
    this.fresh = fresh;
    this.flags = new byte[text.original().length() - fresh];
  }

  void flag(int start, int end, int value) {
    if (value != 0) {
      Arrays.fill(flags, start - fresh, end - fresh, (byte) value);
      allFlags |= value;
    }
  }

  boolean has(int flag) {
    return (allFlags & flag) != 0;
  }

  boolean is(int flag, int position) {
    return (flags[position - fresh] & flag) != 0;
  }

  /** Cuts out as much of a finding as has not been released. */
  void remove(Finding found) {
    if (found.end() > fresh) {
      int start = Math.max(found.start(), fresh);
      removals.add(new Finding(found.rule(), found.category(), found.reason(), start, found.end()));
    }
  }

  /** Quarantines the reply for something that ends in this piece. */
  void quarantine(String rule, String category, String reason) {
    threats.add(new Finding(rule, category, reason, fresh, text.original().length()));
  }

  void require(boolean complete) {
    if (!complete && threats.isEmpty()) {
      quarantine(
          "scan.incomplete",
          "not_scanned",
          "The reply could not be scanned within the work budget.");
    }
  }
}
