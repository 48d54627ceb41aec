package dev.thymus.checkpoint;

import dev.thymus.policy.RateLimit;
import dev.thymus.verdict.Ruling;

/** Counts a principal's calls in fixed windows. */
final class RateStage {
  private RateStage() {}

  static void call(Event.Call call, Reading reading) {
    RateLimit limit = call.principal().rateLimit();
    if (limit.equals(RateLimit.NONE) || call.part() == Event.Call.Part.FOLLOW_UP) {
      return;
    }
    reading.checks.add(
        (state, judgement) -> {
          RateLimit.Usage next = state.usage().plusOne(judgement.now);
          if (limit.perDay() > 0 && next.inDay() > limit.perDay()) {
            judgement.rulings.add(refusal("day", limit.perDay(), 86_400, judgement));
          } else if (limit.perMinute() > 0 && next.inMinute() > limit.perMinute()) {
            judgement.rulings.add(refusal("minute", limit.perMinute(), 60, judgement));
          } else {
            judgement.usage = next;
          }
        });
  }

  private static Ruling refusal(
      String window, long limit, long windowSeconds, Judgement judgement) {
    long wait = windowSeconds - judgement.now.getEpochSecond() % windowSeconds;
    return Ruling.deny(
        "rate.per_" + window,
        "The rate limit of %d calls a %s is used up. Try again in %d seconds."
            .formatted(limit, window, wait));
  }
}
