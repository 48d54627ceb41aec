package dev.thymus.provider;

import dev.thymus.json.Json;

/**
 * The tokens of one reply.
 *
 * @param input all that the model read, from a cache or not
 */
public record Usage(long input, long output, long cached, long reasoning) {
  public static final Usage NONE = new Usage(0, 0, 0, 0);

  private static final int CHARACTERS_PER_TOKEN = 4;

  /** Reads any protocol's usage object: no name means two things among them. */
  public static Usage of(Json usage) {
    long cacheRead = usage.whole("cache_read_input_tokens", 0);
    return new Usage(
        usage.whole("prompt_tokens", usage.whole("input_tokens", 0))
            + usage.whole("cache_creation_input_tokens", 0)
            + cacheRead,
        usage.whole("completion_tokens", usage.whole("output_tokens", 0)),
        cacheRead
            + usage.child("prompt_tokens_details").whole("cached_tokens", 0)
            + usage.child("input_tokens_details").whole("cached_tokens", 0),
        usage.child("completion_tokens_details").whole("reasoning_tokens", 0)
            + usage.child("output_tokens_details").whole("reasoning_tokens", 0));
  }

  /** For budgets, where a provider gave no figures. */
  public static Usage estimate(long charactersIn, long charactersOut) {
    return new Usage(
        Math.ceilDiv(charactersIn, CHARACTERS_PER_TOKEN),
        Math.ceilDiv(charactersOut, CHARACTERS_PER_TOKEN),
        0,
        0);
  }

  /** A stream's figures are running totals, and each report may leave some out. */
  public Usage atLeast(Usage other) {
    return new Usage(
        Math.max(input, other.input),
        Math.max(output, other.output),
        Math.max(cached, other.cached),
        Math.max(reasoning, other.reasoning));
  }

  public long total() {
    return input + output;
  }
}
