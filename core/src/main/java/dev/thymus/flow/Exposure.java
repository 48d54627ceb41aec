package dev.thymus.flow;

import org.jspecify.annotations.Nullable;

/**
 * What a conversation has read: the first untrusted content, which is its taint, and the first
 * private.
 */
public record Exposure(@Nullable Source taint, @Nullable Source privateRead) {
  public static final Exposure NONE = new Exposure(null, null);

  /**
   * Where content came in.
   *
   * @param record its audit record, or 0 until that is written
   */
  public record Source(String tool, long record) {}

  public boolean tainted() {
    return taint != null;
  }

  /** Both together. This one's sources stand, as they came first. */
  public Exposure and(Exposure later) {
    boolean adds =
        (taint == null && later.taint != null)
            || (privateRead == null && later.privateRead != null);
    return adds
        ? new Exposure(
            taint == null ? later.taint : taint,
            privateRead == null ? later.privateRead : privateRead)
        : this;
  }

  /** The same sources, placed at an audit record. */
  public Exposure at(long record) {
    return new Exposure(
        taint == null ? null : new Source(taint.tool(), record),
        privateRead == null ? null : new Source(privateRead.tool(), record));
  }
}
