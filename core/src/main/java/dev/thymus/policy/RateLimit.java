package dev.thymus.policy;

import java.time.Instant;

/** Calls allowed in each UTC minute and day. Zero means no limit. */
public record RateLimit(long perMinute, long perDay) {
  public static final RateLimit NONE = new RateLimit(0, 0);

  /** A principal's calls so far, in windows numbered from the epoch. */
  public record Usage(long minute, long inMinute, long day, long inDay) {
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    /** The usage after one more call. */
    public Usage plusOne(Instant now) {
      long thisMinute = now.getEpochSecond() / 60;
      long today = now.getEpochSecond() / 86_400;
      return new Usage(
          thisMinute, thisMinute == minute ? inMinute + 1 : 1, today, today == day ? inDay + 1 : 1);
    }
  }
}
