package dev.thymus.scan.text;

import java.util.Arrays;

/** Takes offsets in a rewritten text back to the text before. Only edits take up room. */
final class Offsets {
  /** Four numbers an edit: its start and end after the rewrite, then before it. */
  private int[] edits = new int[16];

  private int size;

  void add(int newStart, int newEnd, int oldStart, int oldEnd) {
    if (size == edits.length) {
      edits = Arrays.copyOf(edits, size * 2);
    }
    edits[size++] = newStart;
    edits[size++] = newEnd;
    edits[size++] = oldStart;
    edits[size++] = oldEnd;
  }

  int start(int start) {
    int edit = lastEditAtOrBefore(start);
    if (edit < 0) {
      return start;
    }
    return start < edits[edit + 1] ? edits[edit + 2] : edits[edit + 3] + start - edits[edit + 1];
  }

  int end(int end) {
    int edit = lastEditAtOrBefore(end - 1);
    return edit < 0 ? end : edits[edit + 3] + Math.max(0, end - edits[edit + 1]);
  }

  private int lastEditAtOrBefore(int position) {
    int low = 0;
    int high = size / 4;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (edits[middle * 4] <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return (low - 1) * 4;
  }
}
