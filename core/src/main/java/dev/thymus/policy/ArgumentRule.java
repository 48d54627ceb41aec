package dev.thymus.policy;

import com.google.re2j.Pattern;
import dev.thymus.verdict.Decision;
import org.jspecify.annotations.Nullable;

/**
 * An operator's rule over a call's arguments. It fires when every part that it has holds.
 *
 * @param tools the tools it applies to; none means all
 */
public record ArgumentRule(
    String id, Globs tools, @Nullable Pattern pattern, @Nullable Condition when, Decision action) {}
