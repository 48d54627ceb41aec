package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Marks;
import dev.thymus.policy.RateLimit;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Ruling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An outcome while the checks are still adding to it. */
final class Judgement {
  final Instant now;
  final List<Ruling> rulings = new ArrayList<>();
  final Marks conversationMarks = new Marks();
  final Marks principalMarks = new Marks();
  Question question = Question.NONE;
  Exposure exposure = Exposure.NONE;
  RateLimit.@Nullable Usage usage;

  Judgement(Instant now) {
    this.now = now;
  }
}
