package dev.thymus.scan.text;

import java.util.Arrays;

/** One round of edits to a layer, made from left to right. Nothing is copied until the first. */
final class Rewrite {
  final String text;
  private final Layer layer;
  private final Normaliser normaliser;
  private final int depth;
  private final Offsets offsets = new Offsets();
  private char[] out = {};
  private int size;
  private int copied;
  private int read;

  Rewrite(Layer layer, Normaliser normaliser, int depth) {
    this.text = layer.text();
    this.layer = layer;
    this.normaliser = normaliser;
    this.depth = depth;
  }

  /** Everything before this position has been dealt with in this round. */
  int read() {
    return read;
  }

  /** Leaves the text as it is up to a position, so that no later cue reads it again. */
  void skipTo(int position) {
    read = position;
  }

  void replace(int start, int end, String with) {
    copyTo(start, with.length());
    if (end - start != 1 || with.length() != 1) {
      offsets.add(size, size + with.length(), start, end);
    }
    with.getChars(0, with.length(), out, size);
    size += with.length();
    copied = end;
    read = end;
  }

  void replace(int at, char with) {
    copyTo(at, 1);
    out[size++] = with;
    copied = at + 1;
    read = at + 1;
  }

  void mark(Mark.Kind kind, int start, int end) {
    normaliser.mark(kind, layer.originalStart(start), layer.originalEnd(end));
  }

  /** Gives a stretch a second reading, as a layer of its own. */
  void decoded(Mark.Kind kind, int start, int end, String decoded) {
    Mark source = new Mark(kind, layer.originalStart(start), layer.originalEnd(end));
    normaliser.queue(decoded, source, depth + 1);
  }

  boolean changed() {
    return copied > 0;
  }

  Layer result() {
    copyTo(text.length(), 0);
    return layer.rewritten(new String(out, 0, size), offsets);
  }

  private void copyTo(int position, int room) {
    int needed = size + position - copied + room;
    if (needed > out.length) {
      out = Arrays.copyOf(out, Math.max(text.length(), needed + out.length / 2));
    }
    text.getChars(copied, position, out, size);
    size += position - copied;
  }
}
