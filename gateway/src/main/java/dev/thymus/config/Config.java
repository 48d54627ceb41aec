package dev.thymus.config;

import dev.thymus.log.Log;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Globs;
import dev.thymus.policy.Policy;
import dev.thymus.policy.Principal;
import dev.thymus.policy.RateLimit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the file and the environment say.
 *
 * @param file where it was read from, or null when there is no file
 * @param credentials the secrets that stand in it
 */
public record Config(
    @Nullable Path file,
    Storage storage,
    Serving serving,
    Access access,
    String instructions,
    List<UpstreamConfig> upstreams,
    boolean gsepTools,
    GenomeConfig genomes,
    Models models,
    Policy policy,
    Duration sharedTaintIdle,
    Approving approving,
    Credentials credentials,
    Log.Level logLevel) {

  /** This configuration with what a running process cannot change. */
  Config runningAs(Config running) {
    return new Config(
        file,
        running.storage,
        running.serving,
        access,
        instructions,
        upstreams,
        gsepTools,
        genomes,
        models,
        policy,
        sharedTaintIdle,
        approving,
        credentials,
        running.logLevel);
  }

  /**
   * Where state is kept.
   *
   * @param masterKey the root key from the environment, or "" to keep one in the data folder
   * @param recordedBytes how much of a call's arguments, and of its result, a record holds
   */
  public record Storage(
      Path home, Path dataFolder, Path database, String masterKey, int recordedBytes) {}

  /**
   * The listeners.
   *
   * @param publicUrl how people reach Thymus behind a proxy, or ""
   */
  public record Serving(
      Address listen,
      Address adminListen,
      String publicUrl,
      boolean checkHosts,
      List<String> allowedHosts,
      List<String> allowedOrigins,
      Duration sessionTimeout,
      Duration sessionSweep,
      int maxSessions,
      int maxMessageBytes) {}

  /**
   * Who may call.
   *
   * @param adminKey the console's key, or "" to keep one in the data folder
   * @param appKey a key for the principal {@code app}, or ""
   */
  public record Access(
      Map<String, Principal> principals,
      String defaultPrincipal,
      boolean keyRequired,
      String adminKey,
      String appKey,
      KeyCheck keyCheck) {
    /** Starts the name of each principal that the outside key check has accepted. */
    public static final String OUTSIDE = "key:";

    /** The principal, or null. One from the outside key check has the settings of {@code app}. */
    public @Nullable Principal find(String name) {
      Principal app = name.startsWith(OUTSIDE) ? principals.get("app") : null;
      return app == null
          ? principals.get(name)
          : new Principal(name, app.allow(), app.deny(), app.rateLimit(), app.middleware());
    }

    /** The principal as it stands now. One that has been removed may call nothing. */
    public Principal current(String name) {
      Principal principal = find(name);
      return principal != null
          ? principal
          : new Principal(name, Globs.NONE, Globs.of("*"), RateLimit.NONE, false);
    }

    public Principal principal(String name) {
      Principal principal = find(name);
      if (principal == null) {
        throw new UsageException(
            "there is no principal \"%s\"; add it under principals, or use one of %s"
                .formatted(name, principals.keySet()));
      }
      return principal;
    }
  }

  /**
   * An outside service that knows keys.
   *
   * @param url its address, or "" when there is none
   * @param failOpen whether a key passes while the service gives no answer
   */
  public record KeyCheck(String url, boolean failOpen) {}

  /**
   * How people are asked.
   *
   * @param timeout how long a request stays open, and an approval good
   * @param patience how long a call waits before it is answered "pending"
   * @param forms whether to ask through the client's own elicitation form as well
   */
  public record Approving(
      Duration timeout, Duration patience, boolean forms, String slackWebhook) {}
}
