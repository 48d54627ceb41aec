package dev.thymus.config;

import dev.thymus.policy.Globs;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * A service that runs models.
 *
 * @param url what a protocol's path is added to
 * @param key its API key, or ""
 * @param models the names that are routed to it
 * @param model what it runs when no model is named, or ""
 * @param setUp false for a well-known provider that nobody has given a key
 * @param searches whether its models reach the web by themselves, with no tool declared
 * @param pointsBack whether the URL is Thymus's own
 */
public record ProviderConfig(
    String name,
    URI url,
    String key,
    Map<String, String> headers,
    List<Protocol> protocols,
    Globs models,
    String model,
    boolean setUp,
    boolean searches,
    boolean pointsBack) {

  /** A way to ask a model for a reply. */
  public enum Protocol {
    CHAT("/chat/completions"),
    RESPONSES("/responses"),
    MESSAGES("/messages");

    private final String path;

    Protocol(String path) {
      this.path = path;
    }

    public String path() {
      return path;
    }
  }

  public String loopProblem() {
    return "the base URL of the provider \"%s\" points back at Thymus, so each request would go round in a circle. Give that address to clients only, and unset it where Thymus starts."
        .formatted(name);
  }

  /** The key stays out of any log. */
  @Override
  public String toString() {
    return name;
  }
}
