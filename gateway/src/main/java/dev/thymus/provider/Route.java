package dev.thymus.provider;

import dev.thymus.config.Models;
import dev.thymus.config.ProviderConfig;
import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.log.Printable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which provider runs which model, and under whose key. Finding one may throw {@link
 * ModelException}.
 */
public record Route(ProviderConfig provider, String model, String key) {
  private static final List<String> NO_PREFERENCE = List.of("", "auto", "default");
  private static final Pattern SEARCH_MODEL = Pattern.compile("sonar|-search-|:online$");

  /** By the model's name. One whose provider is not set up goes to the default model. */
  public static Route to(Models models, String principal, String model) {
    Route route = NO_PREFERENCE.contains(model) ? null : byName(models, model);
    return (route == null ? byDefault(models) : route).checked(models, principal);
  }

  /** To a provider's default model. A caller's own key stands in for Thymus's. */
  static Route through(
      Models models, String principal, @Nullable String name, @Nullable String key) {
    Route route = byDefault(models);
    if (name != null) {
      String word = name.strip().toLowerCase(Locale.ROOT);
      ProviderConfig provider =
          models.providers().stream()
              .filter(each -> each.name().equalsIgnoreCase(word.equals("google") ? "gemini" : word))
              .findAny()
              .orElseThrow(
                  () ->
                      new ModelException(
                          400,
                          "unknown_provider",
                          "There is no provider \"%s\". Use one of %s."
                              .formatted(Printable.line(name, 60), models.providers())));
      if (!provider.equals(route.provider)) {
        if (!provider.setUp() && key == null) {
          throw new ModelException(
              503,
              Providers.NONE_SET,
              "The provider \"%s\" is not set up. %s".formatted(provider, Providers.WHAT_TO_SET));
        }
        route = new Route(provider, provider.model(), provider.key());
      }
    }
    if (key != null && !key.matches("[!-~]+")) {
      throw new ModelException(400, "invalid_api_key", "An API key has no spaces or line breaks.");
    }
    return (key == null ? route : new Route(route.provider, route.model, key))
        .checked(models, principal);
  }

  /** The client's own protocol where the provider speaks it, since that loses nothing. */
  public Protocol protocolFor(Protocol client) {
    return provider.protocols().contains(client) ? client : provider.protocols().getFirst();
  }

  /** Whether the model searches the web by itself. */
  public boolean searches() {
    return provider.searches() || SEARCH_MODEL.matcher(model).find();
  }

  /** The key stays out of any log. */
  @Override
  public String toString() {
    return model + " at " + provider;
  }

  private static @Nullable Route byName(Models models, String model) {
    ProviderConfig fallback = models.fallback();
    boolean elsewhere = false;
    for (ProviderConfig provider : models.providers()) {
      if (provider.models().matches(model)) {
        if (provider.setUp() || provider.name().equals(fallback.name())) {
          return new Route(provider, model, provider.key());
        }
        // Open models, which Ollama runs, are served by many an OpenAI-compatible URL too.
        elsewhere |= !provider.name().equals("ollama") || runsOnlyItsOwn(fallback);
      }
    }
    return elsewhere && !fallback.model().isEmpty()
        ? null
        : new Route(fallback, model, fallback.key());
  }

  private static boolean runsOnlyItsOwn(ProviderConfig provider) {
    return !provider.protocols().contains(Protocol.CHAT)
        || List.of("api.openai.com", "generativelanguage.googleapis.com", "api.perplexity.ai")
            .contains(provider.url().getHost());
  }

  private static Route byDefault(Models models) {
    Route named = models.model().isEmpty() ? null : byName(models, models.model());
    ProviderConfig fallback = models.fallback();
    return named != null ? named : new Route(fallback, fallback.model(), fallback.key());
  }

  private Route checked(Models models, String principal) {
    if (provider.pointsBack()) {
      throw new ModelException(400, "provider_loop", "Refused: " + provider.loopProblem());
    } else if (model.isEmpty()) {
      throw new ModelException(
          400,
          "model_required",
          "No model is named. Name one, or set GSEP_MODEL or the default_model of the provider \"%s\"."
              .formatted(provider));
    } else if (!models.quotaOf(principal).models().matchesOrEmpty(model)) {
      throw new ModelException(
          403,
          "access.model",
          "%s may not use the model \"%s\". Its models are %s."
              .formatted(
                  principal,
                  Printable.line(model, 100),
                  models.quotaOf(principal).models().patterns()));
    }
    return this;
  }
}
