package dev.thymus.checkpoint;

import dev.thymus.flow.Exposure;
import dev.thymus.flow.Marks;
import dev.thymus.policy.RateLimit;
import dev.thymus.verdict.Question;
import dev.thymus.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * A verdict, and the changes to state that go with it.
 *
 * @param exposure what the event brought into the conversation
 * @param usage the principal's usage with this call counted, or null when it is not counted
 */
public record Outcome(
    Verdict verdict,
    Question question,
    Exposure exposure,
    Marks conversationMarks,
    Marks principalMarks,
    RateLimit.@Nullable Usage usage) {}
