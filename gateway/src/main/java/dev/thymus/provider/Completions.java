package dev.thymus.provider;

import dev.thymus.config.Config;
import dev.thymus.config.ProviderConfig.Protocol;
import dev.thymus.http.Bodies;
import dev.thymus.json.Json;
import dev.thymus.json.JsonObject;
import dev.thymus.log.Printable;
import dev.thymus.policy.Credentials;
import dev.thymus.policy.Principal;
import dev.thymus.store.Store;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.nio.charset.StandardCharsets;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a model one question of Thymus's own, within the principal's models and budget. Nothing here
 * is scanned or recorded: that is the caller's job. Use it on the event loop.
 */
public final class Completions {
  /** Anthropic's protocol needs a limit, and every current model of theirs allows this one. */
  public static final int DEFAULT_MAX_TOKENS = 8192;

  private final Providers providers;
  private final Supplier<Config> config;
  private final Store store;
  private final InstantSource clock;

  /** A model's answer. The model is the one that ran, and may have searched the web. */
  public record Completion(String text, String model, Usage usage, boolean searched) {}

  public Completions(
      Providers providers, Supplier<Config> config, Store store, InstantSource clock) {
    this.providers = providers;
    this.config = config;
    this.store = store;
    this.clock = clock;
  }

  /**
   * Fails with a {@link ModelException} whose message can be shown to the caller.
   *
   * @param provider a provider's name, or null for the default
   * @param apiKey the caller's own key, or null for the one that Thymus holds
   * @param left calls the question off when it succeeds
   */
  public Future<Completion> complete(
      Principal principal,
      String system,
      String message,
      @Nullable String provider,
      @Nullable String apiKey,
      Future<?> left) {
    Budget budget = Budget.of(config.get().models(), principal.name(), clock.instant());
    return store
        .submit(sql -> Optional.ofNullable(budget.refusal(sql)))
        .compose(
            refusal ->
                refusal.isPresent()
                    ? Future.<Completion>failedFuture(refusal.get())
                    : ask(
                        Route.through(config.get().models(), principal.name(), provider, apiKey),
                        system,
                        message,
                        left))
        .compose(
            answer -> store.change(sql -> budget.spend(sql, answer.usage())).map(answer),
            cause -> {
              if (!left.succeeded()) {
                return Future.failedFuture(cause);
              }
              // Leaving before the provider's figures come saves nothing.
              Usage read = Usage.estimate((long) system.length() + message.length(), 0);
              return store
                  .change(sql -> budget.spend(sql, read))
                  .compose(_ -> Future.failedFuture(ModelException.clientLeft()));
            });
  }

  /** The same for a question that no client waits for. */
  public Future<Completion> complete(
      Principal principal,
      String system,
      String message,
      @Nullable String provider,
      @Nullable String apiKey) {
    return complete(principal, system, message, provider, apiKey, Promise.promise().future());
  }

  private Future<Completion> ask(Route route, String system, String message, Future<?> left) {
    Protocol protocol = route.protocolFor(Protocol.CHAT);
    byte[] body = request(protocol, system, message).with("model", route.model()).toBytes();
    return providers
        .open(route, protocol, HttpMethod.POST, protocol.path())
        .compose(
            request -> {
              Future<Json> answer =
                  request.send(Buffer.buffer(body)).compose(reply -> read(route, reply));
              left.onSuccess(_ -> request.reset());
              return answer;
            })
        .map(
            reply -> {
              String text = textOf(protocol, reply);
              return new Completion(
                  text,
                  reply.text("model", route.model()),
                  reply.child("usage").isEmpty()
                      ? Usage.estimate(body.length, text.length())
                      : Usage.of(reply.child("usage")),
                  route.searches());
            })
        .recover(cause -> Future.failedFuture(Providers.broken(route, cause)));
  }

  private static JsonObject request(Protocol protocol, String system, String message) {
    Json user = Json.object("role", "user", "content", message);
    return switch (protocol) {
      case CHAT ->
          Json.object(
              "messages", Json.array(Json.object("role", "system", "content", system), user));
      case RESPONSES -> Json.object("instructions", system, "input", message, "store", false);
      case MESSAGES ->
          Json.object(
              "system", system, "messages", Json.array(user), "max_tokens", DEFAULT_MAX_TOKENS);
    };
  }

  private Future<Json> read(Route route, HttpClientResponse response) {
    return Bodies.read(response, config.get().serving().maxMessageBytes())
        .map(
            body -> {
              // Some providers report an error with status 200.
              if (response.statusCode() == 200
                  && Json.parse(body) instanceof JsonObject reply
                  && !(reply.get("error") instanceof JsonObject)) {
                return reply;
              }
              String said =
                  new Credentials(List.of(route.key()))
                      .redact(
                          config
                              .get()
                              .credentials()
                              .redact(new String(body, StandardCharsets.UTF_8)));
              throw new ModelException(
                  response.statusCode(),
                  "provider_error",
                  "The provider \"%s\" answered HTTP %d: %s"
                      .formatted(
                          route.provider(), response.statusCode(), Printable.line(said, 500)));
            });
  }

  private static String textOf(Protocol protocol, Json reply) {
    Stream<String> parts =
        switch (protocol) {
          case CHAT ->
              reply.list("choices").stream()
                  .map(choice -> choice.child("message"))
                  .flatMap(
                      said ->
                          said.list("content").isEmpty()
                              ? Stream.of(said.text("content", said.text("refusal", "")))
                              : said.list("content").stream().map(part -> part.text("text", "")));
          case RESPONSES ->
              reply.list("output").stream()
                  .filter(item -> item.text("type", "").equals("message"))
                  .flatMap(item -> item.list("content").stream())
                  .map(part -> part.text("text", part.text("refusal", "")));
          case MESSAGES -> reply.list("content").stream().map(block -> block.text("text", ""));
        };
    return parts.collect(Collectors.joining());
  }
}
