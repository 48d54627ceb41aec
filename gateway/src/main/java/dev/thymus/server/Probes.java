package dev.thymus.server;

import dev.thymus.config.Config;
import dev.thymus.config.Version;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import io.vertx.core.Future;
import java.util.function.Supplier;

/**
 * What {@code /health} and {@code /ready} say. They need no key, so they name no principal, genome
 * or upstream.
 *
 * @param load what is in use now, such as sessions
 * @param readiness fails when calls could not be served
 */
public record Probes(
    Supplier<Config> config, Supplier<JsonObject> load, Supplier<Future<JsonObject>> readiness) {
  JsonObject health() {
    Config now = config.get();
    return Json.object(
            "status", "ok",
            "server", "thymus",
            "version", Version.NUMBER,
            "max_sessions", now.serving().maxSessions(),
            "session_ttl_ms", now.serving().sessionTimeout().toMillis(),
            "session_cleanup_interval_ms", now.serving().sessionSweep().toMillis(),
            "max_genomes", now.genomes().cacheSize(),
            "genome_ttl_ms", now.genomes().cacheTime().toMillis(),
            "provider", hasProvider() ? now.models().fallback().name() : "none",
            "preset", now.genomes().preset().word(),
            "gateway_enabled", now.models().served(),
            "gateway_auth_required", now.models().keyRequired(),
            "auth_required", now.access().keyRequired())
        .withAll(load.get());
  }

  /** Only chat needs a provider, so the lack of one is reported and is no failure. */
  Future<JsonObject> ready() {
    JsonObject checks =
        Json.object(
            "server", "ok", "store", "ok", "llm", hasProvider() ? "ok" : "no_provider_configured");
    return readiness
        .get()
        .map(details -> Json.object("status", "ready", "checks", checks).withAll(details));
  }

  private boolean hasProvider() {
    return config.get().models().fallback().setUp();
  }
}
