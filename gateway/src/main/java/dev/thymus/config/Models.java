package dev.thymus.config;

import dev.thymus.policy.Globs;
import java.util.List;
import java.util.Map;

/**
 * Where models run, and who may use them.
 *
 * @param providers in the order that a model's name is tried against them
 * @param fallback the default provider; a local Ollama, not set up, when there is no other
 * @param model the default model, or "" for the default provider's own
 * @param served whether the LLM gateway's paths are open
 * @param keyRequired whether they need a key
 */
public record Models(
    List<ProviderConfig> providers,
    ProviderConfig fallback,
    String model,
    Map<String, Quota> quotas,
    boolean served,
    boolean keyRequired) {

  /**
   * One principal's share.
   *
   * @param models what it may use; naming none allows all
   * @param tokensPerDay input and output together in a UTC day, or 0 for no limit
   */
  public record Quota(Globs models, long tokensPerDay) {
    static final Quota NONE = new Quota(Globs.NONE, 0);
  }

  /** A principal that the file does not name came by the outside key check, and is like app. */
  public Quota quotaOf(String principal) {
    return quotas.getOrDefault(principal, quotas.getOrDefault("app", Quota.NONE));
  }

  /**
   * For a process that is about to listen. Others, such as a hook, may well have inherited a
   * client's base URL.
   */
  public void refuseLoops() {
    for (ProviderConfig provider : providers) {
      if (provider.setUp() && provider.pointsBack()) {
        throw new UsageException(provider.loopProblem());
      }
    }
  }
}
