package dev.thymus.llm;

import dev.thymus.config.Models;
import dev.thymus.config.ProviderConfig;
import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.http.Bodies;
import dev.thymus.http.Responses;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.llm.reply.ReplyWriter;
import dev.thymus.provider.ModelException;
import dev.thymus.provider.Route;
import dev.thymus.server.Endpoint;
import dev.thymus.server.Visit;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The models that a principal may use, the default first, in a shape that both SDKs read. */
final class ModelList implements Endpoint {
  private static final long FRESH_MILLIS = 60_000;
  private static final int PATIENCE_SECONDS = 3;

  private final LlmDoor door;
  private final Map<String, Listing> listings = new HashMap<>();

  private record Listing(ProviderConfig provider, long time, Future<List<Json>> models) {}

  ModelList(LlmDoor door) {
    this.door = door;
  }

  @Override
  public void handle(Visit visit) {
    Models models = door.runner.config().models();
    List<Listing> all =
        models.providers().stream()
            .filter(provider -> provider.setUp() && !door.providers.sent(visit.request().headers()))
            .map(this::listing)
            .toList();
    Future.join(all.stream().map(Listing::models).toList())
        .onComplete(
            _ ->
                Responses.json(
                    visit.request().response(), 200, page(models, visit.principal().name(), all)));
  }

  @Override
  public Json error(int status, String message) {
    return ReplyWriter.error(
        Protocol.CHAT, status, status == 401 ? "invalid_api_key" : "refused", message);
  }

  private Listing listing(ProviderConfig provider) {
    long now = door.runner.ledger().clock().millis();
    Listing known = listings.get(provider.name());
    if (known == null || !known.provider().equals(provider) || now - known.time() > FRESH_MILLIS) {
      known = new Listing(provider, now, ask(provider));
      listings.put(provider.name(), known);
    }
    return known;
  }

  /** A provider that keeps no list, or is down, still has its default model. */
  private Future<List<Json>> ask(ProviderConfig provider) {
    Protocol protocol = provider.protocols().getFirst();
    return door.providers
        .open(
            new Route(provider, "", provider.key()),
            protocol,
            HttpMethod.GET,
            protocol == Protocol.MESSAGES ? "/models?limit=1000" : "/models")
        .compose(
            request ->
                request
                    .send()
                    .compose(
                        response ->
                            Bodies.read(
                                response, door.runner.config().serving().maxMessageBytes())))
        .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .map(body -> Json.parse(body).list("data"))
        .otherwise(List.of());
  }

  private static JsonObject page(Models models, String principal, List<Listing> listings) {
    Map<String, JsonObject> entries = new LinkedHashMap<>();
    add(entries, models, principal, JsonObject.EMPTY);
    for (Listing listing : listings) {
      add(entries, models, principal, Json.object("id", listing.provider().model()));
      listing.models().result().forEach(model -> add(entries, models, principal, model));
    }
    List<String> ids = new ArrayList<>(entries.keySet());
    return Json.object(
        "object", "list",
        "data", List.copyOf(entries.values()),
        "has_more", false,
        "first_id", Json.of(ids.isEmpty() ? null : ids.getFirst()),
        "last_id", Json.of(ids.isEmpty() ? null : ids.getLast()));
  }

  /** Under the name that a request for it would run. */
  private static void add(
      Map<String, JsonObject> entries, Models models, String principal, Json model) {
    try {
      Route route = Route.to(models, principal, model.text("id", ""));
      long created = model.whole("created", 0);
      JsonObject known =
          model instanceof JsonObject object && route.model().equals(object.text("id"))
              ? object
              : JsonObject.EMPTY;
      JsonObject entry =
          Json.object(
              "id", route.model(),
              "object", "model",
              "type", "model",
              "display_name", route.model(),
              "owned_by", route.provider().name(),
              "created", created,
              "created_at",
                  Instant.ofEpochSecond(Math.clamp(created, 0, Integer.MAX_VALUE)).toString());
      entries.put(route.model(), entries.getOrDefault(route.model(), entry).withAll(known));
    } catch (ModelException _) {
      // It is not among the principal's models.
    }
  }
}
